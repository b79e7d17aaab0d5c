"""Sentences of allauth's that the site's catalogues translate, and so override.

allauth's Turkish has another word for a password than Django's and the site's.
"""

from django.utils.translation import gettext_noop

OVERRIDDEN = (
    gettext_noop("Forgot your password?"),
    gettext_noop("Current Password"),
    gettext_noop("New Password"),
    gettext_noop("New Password (again)"),
    gettext_noop("Email (optional)"),
    gettext_noop("Incorrect password."),
    gettext_noop("Please type your current password."),
    gettext_noop("You must type the same password each time."),
    gettext_noop("The email address and/or password you specified are not correct."),
    gettext_noop("The username and/or password you specified are not correct."),
    gettext_noop("Password successfully changed."),
)
