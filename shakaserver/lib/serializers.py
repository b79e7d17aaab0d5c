from typing import Any

from rest_framework import serializers


def validated(serializer_class: type[serializers.BaseSerializer[Any]], data: Any) -> Any:
    serializer = serializer_class(data=data)
    serializer.is_valid(raise_exception=True)
    return serializer.validated_data
