"""The torches and braziers that light the tomb."""
