// Picks a simulated survey of so many hectares. It has a process to itself, so that its memory can be read.
import { pickedSurvey, simulatedSurvey } from '@/test-support/magnetic-surveys';

const ITEMS_A_HECTARE = 80;

const hectares = Number(process.argv[2]);
const sideM = Math.sqrt(hectares * 10_000);
const survey = simulatedSurvey({
  ...{ seed: 1, corner: { lat: 49, lon: 37 }, lagS: 0.2 },
  ...{ widthM: sideM, lengthM: sideM, dipoles: ITEMS_A_HECTARE * hectares },
});

function cpuSeconds(measuresReach: boolean): number {
  const before = process.cpuUsage();
  pickedSurvey(survey, measuresReach);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const [pickingS, withReachS] = [cpuSeconds(false), cpuSeconds(true)];
const peakMb = (process.resourceUsage().maxRSS * 1024) / 1e6;
console.log(JSON.stringify({ pickingS, withReachS, peakMb }));
