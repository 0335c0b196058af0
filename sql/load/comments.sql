-- Each table's comment, and its columns with theirs.
select
    table_name,
    tables.comment,
    list((columns.column_name, lower(columns.data_type), columns.comment) order by columns.column_index) as columns
from duckdb_tables() as tables
inner join duckdb_columns() as columns using (database_name, schema_name, table_name)
group by all
order by table_name
