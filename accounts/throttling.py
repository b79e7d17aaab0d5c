from rest_framework.throttling import ScopedRateThrottle


class PlayerThrottle(ScopedRateThrottle):
    pass
