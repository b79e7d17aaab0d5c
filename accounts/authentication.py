from rest_framework.authentication import SessionAuthentication


class PlayerAuthentication(SessionAuthentication):
    pass
