select table_name, list(column_name) as columns
from duckdb_columns()
where database_name = ? and not internal
group by table_name
