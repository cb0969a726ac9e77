farside_test(project)
list(JOIN FARSIDE_LAYERS " " layers)
target_compile_definitions(test_project PRIVATE FARSIDE_LAYERS="${layers}")
