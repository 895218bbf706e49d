"""Extracts the sentences to translate, checks the translations, and writes what the site reads."""
