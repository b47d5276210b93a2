"""Writes into `sys.argv[1]`, in the session `spark`, what only Spark writes."""
import glob
import shutil

ROW = spark.sql("""select timestamp '1500-01-01 01:02:03.000004' at, date '1500-01-01' day, 1.5 amount,
                   array(1, 2) numbers, array(named_struct('x', 1)) points, map('a', array(1)) lists""")


def write(name, **settings):
    for key, setting in settings.items():
        spark.conf.set(f"spark.sql.parquet.{key.replace('_', '.')}", setting)
    with tempfile.TemporaryDirectory() as folder:
        ROW.write.mode("overwrite").parquet(folder)
        shutil.copy(glob.glob(f"{folder}/*.parquet")[0], f"{sys.argv[1]}/spark_{name}.parquet")


write("gregorian", datetimeRebaseModeInWrite="CORRECTED", int96RebaseModeInWrite="CORRECTED")
write("hadoop_lz4", compression_codec="lz4")
write("legacy", compression_codec="snappy", writeLegacyFormat="true", datetimeRebaseModeInWrite="LEGACY",
      int96RebaseModeInWrite="LEGACY")
print("null")
