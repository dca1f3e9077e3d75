export const surveyFileCodes = {
  unreadable: 422,
  'columns-needed': 422,
  'crs-needed': 422,
  'axes-swapped': 422,
  'bad-rows': 422,
  'track-log': 422,
  'not-a-track': 422,
  'dig-sheet': 422,
  'date-order-needed': 422,
  'times-needed': 422,
  'height-needed': 422,
} as const;
