"""The rules, and a lesson for every technique. Their words are in templates/learning/."""
