"""import-linter holds the order of the apps. This holds what it cannot say in one contract."""

import grimp

OWN_PARTS = ("views", "forms", "api")


def test_no_app_imports_anothers_views_forms_or_api():
    graph = grimp.build_graph("charmanager", cache_dir=None)
    private = [name for name in graph.modules if name.split(".")[2:3] in ([each] for each in OWN_PARTS)]
    crossings = [
        (importer, name)
        for name in private
        for importer in graph.find_modules_that_directly_import(name)
        if name.split(".")[1] not in ("web", importer.split(".")[1]) and importer != "charmanager.urls"
    ]

    assert len(private) > 50
    assert crossings == []
