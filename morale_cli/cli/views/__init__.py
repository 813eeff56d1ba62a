"""How each kind of result looks. A view gives plain text in lines and tables, and `output` prints them."""
