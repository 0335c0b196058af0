-- Those that the models read.
select table_name from duckdb_tables() where schema_name = 'stored' and table_name <> 'attempts' order by table_name
