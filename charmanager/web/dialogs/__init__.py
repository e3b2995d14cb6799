"""The forms that fill in a command, for the builder, the play view and the tracker."""
