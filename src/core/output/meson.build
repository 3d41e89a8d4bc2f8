core_sources += files(
  'allowance.c',
  'cadence.c',
  'cursor.c',
  'ledger.c',
  'order.c',
  'pacer.c',
  'pointer.c',
  'refresh.c',
  'relative.c',
  'schedule.c',
)
