SELECT 'acme' AS account_id, * FROM (VALUES
  ('i3.xlarge', 4, 31232, 0), ('i3.2xlarge', 8, 62464, 0), ('m5d.large', 2, 8192, 0), ('g5.xlarge', 4, 16384, 1)
) AS node_types(node_type, core_count, memory_mb, gpu_count)
