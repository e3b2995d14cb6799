#!/usr/bin/env python
"""Django's own commands, for work in a clone. Unlike `charmanager manage`, it never migrates unasked."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "charmanager.settings")
    execute_from_command_line(sys.argv)
