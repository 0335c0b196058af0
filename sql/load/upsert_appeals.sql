delete from stored.appeals where appeal_code in (select appeal_code from new_appeals);

insert into stored.appeals by name select distinct on (appeal_code) * from new_appeals order by all;
