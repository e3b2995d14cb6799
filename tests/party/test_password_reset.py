from charmanager.party.models import Claim


def test_a_gms_new_password_cancels_their_claim_links_and_nobody_elses(table):
    link = table.offer(f"offer-seat:{table.seat_id(table.guest)}")
    for person, claims_left in ((table.player, 1), (table.gm, 0)):
        person.user.set_password("a new password")
        person.user.save()
        assert Claim.objects.count() == claims_left
    assert table.stranger.client.get(link).status_code == 404
