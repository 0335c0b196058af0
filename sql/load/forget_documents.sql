-- Those that no source leads to any more: a failed download's placeholder, and a moved or replaced file.
create or replace temporary table replaced as
select document_id from stored.documents anti join stored.sources using (document_id);

delete from stored.documents where document_id in (select document_id from replaced);
delete from stored.sentences where document_id in (select document_id from replaced);
delete from stored.figures where document_id in (select document_id from replaced);
delete from stored.places where document_id in (select document_id from replaced);
