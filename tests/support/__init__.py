"""What tests share. Fixtures are in conftest.py; everything that is imported is here."""
