from uuid import uuid4

from django.urls import reverse

from charmanager.site.addresses import address


def test_a_remembered_address_has_each_id_in_its_own_place():
    for _ in range(2):
        ids = [uuid4(), uuid4()]
        assert address("encounters:tracker", *ids) == reverse("encounters:tracker", args=ids)


def test_an_address_is_a_plain_string_which_wsgi_demands_of_a_header():
    assert type(address("characters:play", uuid4())) is str
