import about from './about.json' with { type: 'json' };
import config from './config.json' with { type: 'json' };
import consoleText from './console.json' with { type: 'json' };
import contact from './contact.json' with { type: 'json' };
import coverage from './coverage.json' with { type: 'json' };
import customSolutions from './custom-solutions.json' with { type: 'json' };
import digs from './digs.json' with { type: 'json' };
import digStage from './dig-stage.json' with { type: 'json' };
import digSheets from './dig-sheets.json' with { type: 'json' };
import droneDetection from './drone-detection.json' with { type: 'json' };
import enquiries from './enquiries.json' with { type: 'json' };
import errorPage from './error-page.json' with { type: 'json' };
import exampleSurvey from './example-survey.json' with { type: 'json' };
import field from './field.json' with { type: 'json' };
import drop from './drop.json' with { type: 'json' };
import flights from './flights.json' with { type: 'json' };
import home from './home.json' with { type: 'json' };
import imports from './imports.json' with { type: 'json' };
import jobs from './jobs.json' with { type: 'json' };
import layers from './layers.json' with { type: 'json' };
import boxes from './boxes.json' with { type: 'json' };
import magnetic from './magnetic.json' with { type: 'json' };
import legal from './legal.json' with { type: 'json' };
import mail from './mail.json' with { type: 'json' };
import meta from './meta.json' with { type: 'json' };
import mission from './mission.json' with { type: 'json' };
import packs from './packs.json' with { type: 'json' };
import people from './people.json' with { type: 'json' };
import report from './report.json' with { type: 'json' };
import riskMapping from './risk-mapping.json' with { type: 'json' };
import services from './services.json' with { type: 'json' };
import signIn from './sign-in.json' with { type: 'json' };
import site from './site.json' with { type: 'json' };
import validation from './validation.json' with { type: 'json' };
import trial from './trial.json' with { type: 'json' };
import targets from './targets.json' with { type: 'json' };
import siteEditor from './site-editor.json' with { type: 'json' };
import news from './news.json' with { type: 'json' };
import newsEditor from './news-editor.json' with { type: 'json' };
import requestSurvey from './request-survey.json' with { type: 'json' };
import staffing from './staffing.json' with { type: 'json' };
import office from './office.json' with { type: 'json' };
import results from './results.json' with { type: 'json' };
import siteErrors from './errors/site.json' with { type: 'json' };
import newsErrors from './errors/news.json' with { type: 'json' };
import requestsErrors from './errors/requests.json' with { type: 'json' };
import staffingErrors from './errors/staffing.json' with { type: 'json' };
import officeErrors from './errors/office.json' with { type: 'json' };
import resultsErrors from './errors/results.json' with { type: 'json' };
import accessErrors from './errors/access.json' with { type: 'json' };
import digsErrors from './errors/digs.json' with { type: 'json' };
import digSheetsErrors from './errors/dig-sheets.json' with { type: 'json' };
import generalErrors from './errors/general.json' with { type: 'json' };
import jobsErrors from './errors/jobs.json' with { type: 'json' };
import layersErrors from './errors/layers.json' with { type: 'json' };
import boxesErrors from './errors/boxes.json' with { type: 'json' };
import imageryErrors from './errors/imagery.json' with { type: 'json' };
import magneticErrors from './errors/magnetic.json' with { type: 'json' };
import readingsErrors from './errors/readings.json' with { type: 'json' };
import runsErrors from './errors/runs.json' with { type: 'json' };
import operationsErrors from './errors/operations.json' with { type: 'json' };
import trialErrors from './errors/trial.json' with { type: 'json' };
import targetsErrors from './errors/targets.json' with { type: 'json' };
import surveyFilesErrors from './errors/survey-files.json' with { type: 'json' };

export const uk = {
  site,
  home,
  services,
  droneDetection,
  riskMapping,
  customSolutions,
  exampleSurvey,
  about,
  contact,
  legal,
  meta,
  errorPage,
  validation,
  signIn,
  mail,
  enquiries,
  people,
  console: consoleText,
  mission,
  field,
  flights,
  drop,
  coverage,
  digStage,
  targets,
  trial,
  digs,
  config,
  imports,
  digSheets,
  report,
  packs,
  jobs,
  layers,
  boxes,
  magnetic,
  siteEditor,
  news,
  newsEditor,
  requestSurvey,
  staffing,
  office,
  results,
  errors: {
    ...siteErrors,
    ...newsErrors,
    ...requestsErrors,
    ...staffingErrors,
    ...officeErrors,
    ...resultsErrors,
    ...generalErrors,
    ...accessErrors,
    ...operationsErrors,
    ...surveyFilesErrors,
    ...digSheetsErrors,
    ...targetsErrors,
    ...trialErrors,
    ...digsErrors,
    ...jobsErrors,
    ...magneticErrors,
    ...readingsErrors,
    ...runsErrors,
    ...layersErrors,
    ...boxesErrors,
    ...imageryErrors,
  },
};
