"""The language of conditions, such as `levers >= 2 and not has(llave_oro)`. It is parsed, never run as Python."""
