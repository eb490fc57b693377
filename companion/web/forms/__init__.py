"""The WTForms fields and the base class that every form is made from."""
