from django.utils.deprecation import MiddlewareMixin


class GuestMiddleware(MiddlewareMixin):
    pass
