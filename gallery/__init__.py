"""The site. docs/contributor/architecture.md says what each of its parts is for."""
