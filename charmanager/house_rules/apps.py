from django.apps import AppConfig


class HouseRulesConfig(AppConfig):
    name = "charmanager.house_rules"
