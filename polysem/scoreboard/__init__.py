"""How often each statement is false, and how often it is made when true."""
