from django.conf import settings

SESSION_COOKIE = settings.SESSION_COOKIE_NAME
