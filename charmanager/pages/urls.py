from django.urls import path
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from charmanager.accounts.throttles import PublicThrottle
from charmanager.pages import views

urlpatterns = [
    path("healthz", views.health, name="health"),
    path("robots.txt", views.robots),
    path("offline/", views.offline, name="offline"),
    # At the root, because a worker serves only the addresses below its own.
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("contact/", views.contact, name="contact"),
    path("api/v1/schema/", SpectacularAPIView.as_view(throttle_classes=[PublicThrottle]), name="api-schema"),
    # The split view serves its script as a file, which the content security policy requires.
    path(
        "api/v1/docs/",
        SpectacularSwaggerSplitView.as_view(url_name="api-schema", template_name="pages/api_docs.html"),
        name="api-docs",
    ),
]
