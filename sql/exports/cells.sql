-- Values as CSV cells. The variable is FORMULA_STARTS of tasks/export/spreadsheets.py.
create temporary macro text_cell(text) as
if(list_contains(getvariable('formula_starts'), chr(greatest(unicode(text::varchar), 0))), '''' || text, text::varchar);

-- Counts are stored as doubles, but read better as 31 than as 31.0.
create temporary macro number_cell(number) as
if(number = trunc(number) and abs(number) < 1e18, try_cast(number as bigint)::varchar, number::varchar);

create temporary macro nested_cell(nested) as to_json(nested);
