"""What many replays say together: the coverage of a suite, and how players fared."""
