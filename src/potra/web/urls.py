from potra.table.parts import contributed

urlpatterns = [pattern for patterns in contributed("potra.web", "urlpatterns") for pattern in patterns]
