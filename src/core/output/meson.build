core_sources += files(
  'cadence.c',
  'cursor.c',
  'ledger.c',
  'pacer.c',
  'pointer.c',
)
