delete from stored.go_counts;

insert into stored.go_counts by name select * from kept_go_counts;
