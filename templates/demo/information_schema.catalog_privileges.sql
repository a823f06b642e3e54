SELECT grantor, grantee, securable AS catalog_name, privilege_type, 'NONE' AS inherited_from
FROM demo_grants
WHERE len(parts) = 1
