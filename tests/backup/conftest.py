from tests.campaigns.conftest import table as table
from tests.cli.conftest import site as site
