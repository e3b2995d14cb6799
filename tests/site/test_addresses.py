from uuid import uuid4

from django.urls import reverse

from charmanager.site.addresses import address


def test_a_remembered_address_has_each_id_in_its_own_place():
    for _ in range(2):
        ids = [uuid4(), uuid4()]
        assert address("encounters:tracker", *ids) == reverse("encounters:tracker", args=ids)
