"""Rules, deduction, grading, censuses, generation and checking. No Django here."""
