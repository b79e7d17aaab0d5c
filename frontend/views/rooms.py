from django.views.generic import TemplateView

rooms = room = ladder = TemplateView.as_view(template_name="base.html")
