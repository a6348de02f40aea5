"""Plain typed records that every layer may import. No I/O, and no NumPy.

Records that leave as JSON use `typing_extensions.TypedDict`, because pydantic, which describes them
in the API, refuses the standard one before Python 3.12.
"""
