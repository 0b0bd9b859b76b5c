"""The exact odds of the next coup, and what each choice is worth."""
