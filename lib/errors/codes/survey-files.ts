export const surveyFileCodes = {} as const;
