"""The calm form of Factorise in the browser."""
