/** What `sql_keywords()` of Spark 4.1 calls reserved. An integration test compares the two. */
export const SPARK_RESERVED = `all and any as authorization both call case cast check collate collation column
  constraint create cross current_date current_time current_timestamp current_user distinct else end escape except
  execute false fetch filter for foreign from full grant group having in inner intersect into is join lateral leading
  left natural not null offset on only or order outer overlaps primary recursive references right select session_user
  some sql table then time to trailing union unique unknown user using when where with within`.split(/\s+/);
