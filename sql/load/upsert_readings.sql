create or replace temporary table counted_attempts as
select new.* replace (if(new.failures = 0, 0, coalesce(old.failures, 0) + 1) as failures)
from new_attempts as new
left join stored.attempts as old using (row_id, input_id);

delete from stored.attempts where row_id in (select row_id from counted_attempts);
insert into stored.attempts by name select * from counted_attempts;

-- A download that fails takes nothing away from a report that the lake has read.
create or replace temporary table accepted_sources as
select * from new_sources as new
where new.sha256 is not null or not exists (
    from stored.sources as old
    where old.source_key = new.source_key and old.appeal_code is not distinct from new.appeal_code and old.sha256 is not null
);

-- Replace the batch's sources and documents whole, so that a second reading leaves nothing of the first.
delete from stored.sources as old
using accepted_sources as new
where old.source_key = new.source_key and old.appeal_code is not distinct from new.appeal_code;

-- The code that a cover gives can change with the file or the reader, and the old one must then go.
delete from stored.sources where row_id in (select row_id from accepted_sources);

insert into stored.sources by name select * from accepted_sources;

-- A file that was added with no appeal code moves to its operation once that is known.
delete from stored.sources
where appeal_code is null and source_key in (select source_key from stored.sources where appeal_code is not null);

-- A file's reading depends a little on its listed date. So that the order of arrival makes no difference, that of the
-- source which describes it in `documents` is kept.
create or replace temporary table accepted as
with first_sources as (
    select distinct on (document_id) document_id, row_id
    from stored.sources
    semi join new_documents using (document_id)
    order by document_id, url is null, published nulls last, source_key
)

select document_id from first_sources semi join accepted_sources using (row_id)
union
select document_id from new_documents anti join stored.documents using (document_id, reader_version);

delete from stored.documents where document_id in (from accepted);
delete from stored.sentences where document_id in (from accepted);
delete from stored.figures where document_id in (from accepted);
delete from stored.places where document_id in (from accepted);

insert into stored.documents by name select * from new_documents semi join accepted using (document_id);
insert into stored.sentences by name select * from new_sentences semi join accepted using (document_id);
insert into stored.figures by name select * from new_figures semi join accepted using (document_id);
insert into stored.places by name select * from new_places semi join accepted using (document_id);
