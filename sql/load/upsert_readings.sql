-- Replace the batch's sources and documents whole, so that a second reading leaves nothing of the first.
delete from stored.sources as old
using new_sources as new
where old.source_key = new.source_key and old.appeal_code is not distinct from new.appeal_code;

insert into stored.sources by name select * from new_sources;

-- A file that was added with no appeal code moves to its operation once that is known.
delete from stored.sources
where appeal_code is null and source_key in (select source_key from stored.sources where appeal_code is not null);

delete from stored.documents where document_id in (select document_id from new_documents);
delete from stored.sentences where document_id in (select document_id from new_documents);
delete from stored.figures where document_id in (select document_id from new_documents);
delete from stored.places where document_id in (select document_id from new_documents);

insert into stored.documents by name select * from new_documents;
insert into stored.sentences by name select * from new_sentences;
insert into stored.figures by name select * from new_figures;
insert into stored.places by name select * from new_places;

-- No source leads any more to the placeholder of a download that has since succeeded, or to a moved file.
create or replace temporary table replaced as
select document_id from stored.documents anti join stored.sources using (document_id);

delete from stored.documents where document_id in (select document_id from replaced);
delete from stored.sentences where document_id in (select document_id from replaced);
delete from stored.figures where document_id in (select document_id from replaced);
delete from stored.places where document_id in (select document_id from replaced);
