import about from './about.json';
import config from './config.json';
import consoleText from './console.json';
import contact from './contact.json';
import customSolutions from './custom-solutions.json';
import droneDetection from './drone-detection.json';
import enquiries from './enquiries.json';
import errorPage from './error-page.json';
import home from './home.json';
import imports from './imports.json';
import legal from './legal.json';
import mail from './mail.json';
import meta from './meta.json';
import mission from './mission.json';
import people from './people.json';
import report from './report.json';
import riskMapping from './risk-mapping.json';
import services from './services.json';
import signIn from './sign-in.json';
import site from './site.json';
import accessErrors from './errors/access.json';
import generalErrors from './errors/general.json';
import operationsErrors from './errors/operations.json';
import surveyFilesErrors from './errors/survey-files.json';

export const en = {
  site,
  home,
  services,
  droneDetection,
  riskMapping,
  customSolutions,
  about,
  contact,
  legal,
  meta,
  errorPage,
  signIn,
  mail,
  enquiries,
  people,
  console: consoleText,
  mission,
  config,
  imports,
  report,
  errors: { ...generalErrors, ...accessErrors, ...operationsErrors, ...surveyFilesErrors },
};
