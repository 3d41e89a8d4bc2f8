# scripts/translations keeps the catalogues in step with the source.
import('i18n').gettext('tapbooth')
