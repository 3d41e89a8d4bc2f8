core_sources += files(
  'cadence.c',
  'ledger.c',
  'order.c',
  'pacer.c',
  'pointer.c',
  'relative.c',
)
