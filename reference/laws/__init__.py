"""Laws: each takes a case and a result, and says what is wrong with it, or None."""
