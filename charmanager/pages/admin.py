from django.contrib import admin
from django.http import HttpRequest

from charmanager.pages.models import ContactText


@admin.register(ContactText)
class ContactTextAdmin(admin.ModelAdmin[ContactText]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not ContactText.objects.exists()
