from django.urls import path

from charmanager.magic_items.views import campaign, designer, public, stash

app_name = "magic_items"

_ITEMS = "campaigns/<uuid:campaign_id>/items/"

urlpatterns = [
    path("magic-items/", public.library, name="library"),
    path("magic-items/designer/", designer.price, name="price"),
    path("magic-items/<slug:magic_id>/", public.entry, name="entry"),
    path(_ITEMS, campaign.items, name="campaign"),
    path(f"{_ITEMS}new/", designer.design, name="new"),
    path(f"{_ITEMS}of/<uuid:character_id>/", stash.hand_over, name="hand-over"),
    path(f"{_ITEMS}<uuid:item_id>/", campaign.give, name="give"),
    path(f"{_ITEMS}<uuid:item_id>/edit/", designer.design, name="edit"),
]
