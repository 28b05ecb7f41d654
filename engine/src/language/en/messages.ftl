# Every sentence may use $name (the resident), $gender (she or he), $who (you, she or he) and $watch (on or paused).

## Grammar

she = { $who ->
    [you] you
    [he] he
   *[she] she
}
She = { $who ->
    [you] You
    [he] He
   *[she] She
}
her = { $who ->
    [you] you
    [he] him
   *[she] her
}
hers = { $who ->
    [you] your
    [he] his
   *[she] her
}
named = { $who ->
    [you] you
   *[other] { $name }
}
Named = { $who ->
    [you] You
   *[other] { $name }
}
whose = { $who ->
    [you] your
   *[other] { $name }'s
}
Whose = { $who ->
    [you] Your
   *[other] { $name }'s
}
is = { $who ->
    [you] are
   *[other] is
}
was = { $who ->
    [you] were
   *[other] was
}
has = { $who ->
    [you] have
   *[other] has
}
s = { $who ->
    [you] {""}
   *[other] s
}
es = { $who ->
    [you] {""}
   *[other] es
}
press = { $by ->
    [call] Press
   *[sms] Reply
}
nosign = { $sign ->
    [movement] No movement
   *[door] No door opened
}
attime = { $timed ->
    [1] {" "}at { $at }
   *[0] {""}
}
sincetime = { $timed ->
    [1] since { $since }
   *[0] for over an hour
}

## Words

word-and = { $first } and { $last }
word-more = { $count } more
word-stop = .
word-you = You
word-operator = The server's operator
word-emergency-number = the emergency number
word-simulated = { $text } (Simulated.)
word-degrees = { $celsius } °C ({ $fahrenheit } °F)

time-clock = { $digits } { $part ->
    [small] am
    [morning] am
   *[other] pm
}
time-hers = { $time } { hers } time
time-on = { $time } { $day }
time-today = today
time-tomorrow = tomorrow
time-yesterday = yesterday
weekday = { $weekday ->
    [1] Monday
    [2] Tuesday
    [3] Wednesday
    [4] Thursday
    [5] Friday
    [6] Saturday
   *[7] Sunday
}
time-weekday = on { weekday }
month = { $month ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[12] December
}
time-date = on { $day } { month }
time-minutes = { $count ->
    [30] half an hour
   *[other] { $count } minutes
}
time-hours = { $count ->
    [1] an hour
   *[other] { $count } hours
}
time-hours-and-a-half = { $count ->
    [1] an hour and a half
   *[other] { $count } and a half hours
}
time-times = { $count ->
    [0] not at all
    [1] once
    [2] twice
   *[other] { $count } times
}

place-bedroom = in the bedroom
place-bathroom = in the bathroom
place-kitchen = in the kitchen
place-living = in the living room
place-dining = in the dining room
place-hall = in the hall
place-office = in the office
place-front_door = at the front door
place-back_door = at the back door
place-other = in another room
place-home = in a room that { she } use{ s }
spot-bathroom = in the bathroom
spot-bed = in bed
spot-chair = in { hers } chair

channel-call = by phone
channel-sms = by text
channel-ntfy = by phone notification
channel-email = by email
channel-webhook = by webhook
channel-echo = by Echo
channel-satellite = by voice speaker
channel-speaker = by speaker
channel-app = by Home Assistant's phone app
channel-telegram = on Telegram
channel-simulated = by simulated phone
channel-ending = { $way } (ending { $ending })

level-essentials = only whether all is well, and alerts
level-rhythm = { hers } daily times, without rooms
level-rooms = { hers } daily times and rooms

## Reasons

reason-still = { nosign } since { $since }.
reason-still-room = { nosign } since { $since }, last { $place }.
reason-still-plain = There has been no sign of { her } for longer than usual.
reason-out-of-bed = { She } got up in the night at { $left }, and { has } not settled again. No movement since { $since }.
reason-out-of-bed-room = { She } { has } been out of bed since { $left }, last { $place } at { $since }.
reason-mat-alone = By the mat, { she } { has } been out of bed since { $left }. No other sensor has seen { her } since.
reason-up = { She } got up in the night at { $left }, and { has } not settled again. The movement since has been in one spot.
reason-up-room = { She } { has } been out of bed since { $left }, last { $place }, and { has } not moved on from there.
reason-stay = { She } { has } been { $spot } since { $since }.
reason-stay-somewhere = { She } { has } been in one place since { $since }, which is longer than usual.
reason-stay-plain = { She } { has } been in one place for longer than usual.
reason-stayed-in = { She } do{ es } not seem to have gone out.
reason-out = { She } went out at { $since } and { has } not been seen coming back.
reason-out-plain = { She } { has } been out for longer than usual.
reason-night-door = An outside door opened at { $since }, and no movement followed.
reason-night-door-plain = { She } may have gone outside in the night, and { has } not been seen since.
reason-never-seen = There has been no sign of { her } since the watch began at { $since }.
reason-unwatched = For part of that time, until { $until }, the home was not watched.
reason-unwatched-plain = For part of that time the home was not watched.
reason-partly-unseen = A sensor is not working, so { she } may be somewhere that cannot be seen.
reason-visited = Movement during a visit, until { $until }, was not counted.
reason-not-back = { She } expected to be back in by { $by }, and no sensor has seen { her } come in.
reason-not-back-plain = { She } { is } later than { she } expected to be.
reason-kept-to-bed = { She } { has } not been up and about today, and most days { she } { is } by now.
reason-kept-to-bed-rooms = { She } { has } kept to the bedroom and bathroom today, and most days { she } { is } up and about by now.
reason-stirred = There was some movement at { $at }, but only in the same spot.
reason-unwell = At { $at } { she } said that { she } felt unwell.
reason-unwell-plain = { She } said that { she } felt unwell.
reason-help = { She } asked for help.
reason-help-again = { She } asked for help again.
reason-sounded-wrong = { She } said something that sounded as if { she } might need help.
reason-fell = { She } said that { she } fell.
reason-words = { She } said: "{ $words }".
reason-raised-by = { $by } is worried about { her } and has asked for help.
reason-no-answer = { She } { was } asked { $asks ->
    [1] once
   *[other] twice
} and did not answer.
reason-not-understood = { She } { was } asked, and { hers } reply could not be understood.
reason-not-reached = Porchlight could not reach { her } to ask.
reason-button = { Whose } help button was pressed{ attime }.
reason-fall = A sensor reported a possible fall{ attime }.
reason-smoke = A smoke alarm went off{ attime }.
reason-gas = A gas alarm went off{ attime }.
reason-carbon-monoxide = A carbon monoxide alarm went off{ attime }.
reason-where = It is { $place }.
reason-which = It is the one called { $sensor }.
reason-still-sounding = It was still sounding after five minutes.
reason-said-fine = { She } { has } said that { she } { is } fine, but smoke or fumes can cloud judgement.
reason-cold = It has been under { $degrees } { $place } { sincetime }.
reason-hot = It has been over { $degrees } { $place } { sincetime }.

rule-stillness = At that hour { she } { is } rarely still for more than { $span }.
rule-cautious = Until { hers } days are known, { $span } is long enough to ask.
rule-ceiling = That is more than { $span }.
rule-night_bathroom = At night { she } { is } always seen going back to bed.
rule-night_door = { She } do{ es } not usually go outside at night.
rule-in-bed = That is longer than { she } usually lie{ s } still.
rule-resting = That is longer than { she } usually rest{ s }.
rule-off-mats = { She } { is } not where { she } rest{ s }, and elsewhere { she } { is } rarely still for more than { $span }.

marker-waking = Getting up
marker-kitchen = First in the kitchen
marker-going_out = Going out
marker-night_trips = Up in the night
marker-longest_stillness = Longest rest
marker-last_movement = Settling for the night
marker-activity = Time on the move

seen-waking = { She } got up at { $seen }.
seen-kitchen = { She } reached the kitchen at { $seen }.
seen-going_out = { She } first went out at { $seen }.
seen-night_trips = { She } { was } up { $seen } in the night.
seen-longest_stillness = { She } { was } still for { $seen } at a stretch.
seen-last_movement = { She } settled at { $seen }.
seen-activity = { She } moved about for { $seen } in all.
late-waking = It is { $seen } and { she } { has } not got up.
late-kitchen = It is { $seen } and { she } { has } not been in the kitchen.
late-going_out = It is { $seen } and { she } { has } not been out.
missed-waking = By { $seen } { she } had not got up.
missed-kitchen = By { $seen } { she } had not been in the kitchen.
missed-going_out = By { $seen } { she } had not been out.
usual-waking = Most days { she } { is } up within { $varies } of { $usual }.
usual-kitchen = Most days { she } { is } there within { $varies } of { $usual }.
usual-going_out = Most days { she } go{ es } out within { $varies } of { $usual }.
usual-night_trips = Most nights { she } { is } up { $usual } at most.
usual-longest_stillness = Most days { hers } longest rest is { $usual }, give or take { $varies }.
usual-last_movement = Most nights { she } settle{ s } within { $varies } of { $usual }.
usual-activity = Most days it is { $usual }, give or take { $varies }.
drift-going_out = Lately { she } { has } gone out on about { $lately } of every 7 days, against { $before } before.
drift-night_trips = Lately { she } { has } been up about { $lately } times a night, against { $before } before.
drift-other = { $label }: lately about { $lately }, against { $before } before.

## Asking her

title-check-in = Porchlight: are you all right?
ask-hello = Hello { $name }, this is Porchlight.
ask-again = { $name }, this is Porchlight again.
ask-how = How are you feeling?
ask-yes-or-no = I am sorry, I did not understand. Are you all right? Please say yes or no.
ask-need-help = Do you need me to get help? Please say yes or no. If I hear neither in the next few minutes, I will ask someone to check on you.
ask-all-right = Are you all right? Please say yes or no. If I hear neither within two minutes, I will call for help.
ask-offer = Shall I let { $family } know that you feel unwell?
ask-offer-nobody = There is nobody in your circle to tell. If it gets worse, call { $number }. Is that all right?
ask-suspend-doses = Shall I stop the reminders of doses until then?
escape-smoke = If there is a fire, get out now, and call { $number }.
escape-gas = Get out into fresh air now. Do not touch any switch or flame. From outside, call { $number }.
escape-fumes = Get out into fresh air now, and stay out. From outside, call { $number }.
escape-others = Anyone inside should get out to fresh air, and nobody should go in. Unless you know that { she } { is } safe, call { $number } now.
# Twilio keeps the text "help" for itself, so a text asks for the digit.
how-fine = { press } 1 if you are fine or 2 if you need help{ $by ->
    [call] , or use your own words.
   *[sms] {"."}
}
how-offer = { press } 3 for yes or 4 for no.
how-echo = To answer, ask Alexa to tell Porchlight how you are.
how-elsewhere = I cannot get your answer this way. Please answer { $ways }.
how-no-answer = I cannot get your answer this way. If you are fine, please tell your family yourself. If you need help, call { $number }.
how-no-taking = You cannot answer this message, so the others may be alerted too.
how-no-confirming = You cannot answer this message.
how-put-through = Press 3 to be put through to { $name }.
how-take = { press } 1 to take this, or 2 if you have reached { her }.
how-drill = { press } 1 to confirm.
how-key = { press } { $key } for: { $label }.
button-fine = I'm fine
button-unwell = I'm not well
button-help = I need help
button-tell = Yes, tell them
button-do-not-tell = No, don't
button-take = I'm on it
button-reached = I've reached { her }
button-drill = It arrived
button-resume = Resume the watch
button-she-is-home = { She } is home
button-someone-else = It is someone else
button-keep-data = Cancel the erasure
button-allow = Yes, I agree
button-do-not-allow = No, I don't agree
button-day = Hear my day
button-log-medicine = Log my medicine
button-how-is-she = How is { she }?
button-false-alarm = False alarm
button-helped = Needed help, and had it
button-hospital = Gone to hospital
button-pause-for-hospital = Pause until { she } is home
button-keep-channels = Keep the change
button-refuse-channels = Undo the change
button-thanks = Say thank you
button-ring-me = Please ring me
call-closing = Thank you. Goodbye.
call-closing-question = Thank you. If you asked for help, I will send for it now. If I need to ask you more, I will ring again.
call-who = This is Porchlight. Who is calling?
call-listening = I am listening.
call-putting-through = I am putting you through to { $name }. The others are told that you are on it.
call-after-put-through = Press 2 if you have reached { her } and all is well, or 3 to try again. If you cannot reach { her }, call { $number }.
response-glad = Thank you, I am glad. Nobody else will be told that I asked.
response-smoke = If the alarm is still sounding at { $at }, I will alert your circle all the same.
response-stands = Thank you. I have noted that, but I cannot call this alert off.
response-better = I am letting { $family } know that you feel better.
response-glad-unasked = I am glad to hear it.
response-all-clear = Thank you, I am glad. I am telling everyone who was alerted that you are fine.
response-sorry = I am sorry to hear that.
response-told = I am letting { $family } know.
response-private = I will not tell anyone that you feel unwell.
response-follow-up = I will ask you again at { $at }. If you need help before then, just say so.
response-no-follow-up = I will not be able to ask you again, because everything will be erased at { $at }. If that is not what you want, say: cancel the erasure.
response-no-more = I will not ask about it again.
response-unclear = I am sorry, I still did not understand. Unless I hear that you are fine, I will ask someone to check on you.
response-nothing = I did not understand that. You can tell me that you are fine, that you feel unwell, or that you need help.
response-nothing-done = I cannot do anything about that, and I have told nobody.
help-contacting = I am contacting { $first } now.
help-contacting-then = I am contacting { $first } now, and { $rest } next if there is no answer.
help-reached = My message has gone through to { $reached }.
help-not-reached = I could not reach anyone. If you need help now, call { $number }. I have tried { $tried }, and will keep trying.
help-stands = Your call for help still stands. To call it off, say: I am fine.
help-alert-stands = The alert still stands. To call it off, say: I am fine.
help-how = If you need help, say: get help.
help-emergency = If this is an emergency, call { $number }.
help-nobody = I have nobody that I can contact. If you need help now, call { $number }.
outcome-fine = You said that you were fine.
outcome-unwell_and_told = You felt unwell, and your family was told.
outcome-private = You felt unwell, and nobody was told.
outcome-withdrawn = It was withdrawn.
outcome-escalated = Your circle was alerted.

## Alerts

title-alert = Please check on { $name }
title-urgent = Urgent: { $name } may need help
title-nobody = Porchlight could not reach anyone
title-alarm = Porchlight: an alarm is sounding
title-drill = Porchlight test
title-news = { $who ->
    [you] Porchlight
   *[other] Porchlight: { $name }
}
alert-check = Please check on { $name }.
alert-urgent = Urgent: { $name } may need help now.
alert-moved = There has been movement in the home since.
alert-no-way-back = An answer from { her } could not reach me at present, so { she } may have tried to give one.
alert-again = Nobody has taken this on yet.
alert-untaken = Nobody has taken it on yet.
alert-lapsed = { $by } took this on, but has not said that { she } { was } reached.
alert-lapsed-own = You took this on. Have you reached { her }?
alert-emergency = If you cannot reach { her }, or { she } { is } hurt, call { $number }.
alert-address = The address is { $address }.
alert-entry = To get in: { $note }
ended-fine = All clear: { named } { has } said that { she } { is } fine.
ended-reached = { $by } has reached { named }, and the alert has ended.
ended-lapsed = Nobody answered the alert about { named } in two days, so it has ended. That does not mean that { she } { is } well.
ended-false_alarm = All clear: { $by } says that the alert for { named } was a false alarm.
ended-helped = The alert has ended. { $by } says that { named } needed help, and { has } had it.
ended-hospital = The alert has ended. { $by } says that { named } { has } gone to hospital.
alert-note = { $by } wrote: "{ $words }".
ask-what-happened = What happened: was it a false alarm, was { she } helped, or has { she } gone to hospital?
answer-no-outcome = Nothing has changed. You can say what happened on the Alerts page.
hospital-ask = Shall I stop the watch and the reminders of doses until { she } is home? Until then they go on.
hospital-asked = Family is asked to pause the watch.
card-link = Here is { hers } emergency card:
card-on-page = { Whose } emergency card is in Porchlight.
card-words = { Whose } emergency card: { $words }.
card-none = Nothing is written on { whose } emergency card yet.
card-readers = The emergency card is shared with { $names }, and goes with an urgent alert: as a link or, where no link would open, in the message itself.
card-nobody = The emergency card is shared with nobody.
alerts-none = There have been no alerts.
alerts-last = No alert is open. The last was at { $when }.
alerts-open = An alert has been open since { $when }.
answer-choose = { $who ->
    [you] What would you like to say?
   *[other] What would you like to say about { $name }?
}
answer-drill = Thank you. The test for { whose } home reached you.
answer-which = I did not understand. 1 means that you are taking on the alert for { $name }, and 2 that you have reached { her }.
answer-which-home = Which home do you mean? Nothing is done yet. Reply { $choices }.
answer-over = That was an earlier question for { whose } home, and it is over, so nothing has changed.
answer-waited = What you sent was held up on its way, and may no longer hold, so I have done nothing with it. If it still holds, please send it again.
answer-lapsed = That message is too old to answer, so nothing has changed.
answer-only-typed = I can read only typed words, so I do not know what that said. Please type, or use the keys below.
answer-alert-over = That alert has ended. No alert is open for { $name }.
answer-new-alert = That alert has ended, and there is a new one for { $name }.
answer-other-alert = That is not an alert that can be taken on, but one is open for { $name }.

## Notices

notice-alerted = I did not hear from you, so I am asking someone to check on you.
notice-alerted-anyway = I am asking someone to check on you.
notice-alerted-help = I have passed on your call for help.
notice-alerted-raised = Someone in your circle is worried about you.
notice-say-fine = If all is well, I will let them know when you say: I am fine.
notice-say-fine-later = If all is well once the alarm has stopped, I will let them know when you say: I am fine.
notice-acknowledged = { $by } is checking on { named }.
notice-moving = There is movement in { whose } home again. It may not be { her }, so the alert stays open until someone has reached { her }.
notice-unwell = { $name } feels unwell and asked me to let you know. { She } did not ask for urgent help. A call may be welcome.
notice-unwell-unsent = My message to { $member } that you feel unwell has not gone through. Please phone them yourself.
notice-better = { $name } now says that { she } { is } fine.
notice-blind = Porchlight has not been able to see { whose } home since { $since }. { $cause } It cannot tell how { she } { is }.
notice-blind-plain = Porchlight cannot see { whose } home. { $cause } It cannot tell how { she } { is }.
notice-seeing = Porchlight can see { whose } home again.
missed-days = { $count } days
notice-unwatched = Porchlight was off for about { $length }, from { $since } until { $until }. In that time it could not watch { whose } home, remind anyone or pass on a call for help. It is running again.
status-missed = Porchlight knows nothing of the time from { $since } until { $until }.
notice-lost = Porchlight had to go back to an earlier copy of its records. What happened from { $since } until { $until } is missing. It is running again. Please check anything that was changed in that time.
lost-doses = Doses in that time are unknown: they may already have been taken, so there will be no reminder of them.
upkeep-disk_low = The box that runs Porchlight is running out of storage. If it fills up, Porchlight cannot watch { whose } home.
upkeep-disk_full = The storage of the box that runs Porchlight is full, so it is not watching { whose } home. A call for help still goes out, for now.
upkeep-backups = Porchlight has not been able to make a backup for a day. It is still watching.
upkeep-copies = Porchlight has not been able to copy its backups off its box for a day. It is still watching.
upkeep-clock = The box that runs Porchlight does not know the right time, so reminders and questions may come late. Its internet may be off.
upkeep-how = Whoever set it up can see what to do on its Health page.
notice-blind-guess = The power or the internet may be off.
notice-cut-off = Some sensors in { whose } home cannot be heard.
sensor-cut-off = cannot be heard, because its connection is down
sensor-ask = Which sensor is which is not shared with you. { $names } can see that, and set them up.
link-new = Connecting.
link-working = Connected. Devices found: { $count }.
broker-silent = The MQTT broker is working, but the bridge cannot be heard on it.
broker-unreachable = The MQTT broker cannot be reached.
broker-refused = The MQTT broker refuses this server's user name or password.
broker-not_allowed = This server has no MQTT broker set.
assistant-silent = Home Assistant is starting up.
assistant-unreachable = Home Assistant cannot be reached.
assistant-refused = Home Assistant no longer accepts Porchlight's sign-in. Connect it again on the Sensors page.
assistant-not_allowed = This server is no longer allowed to call Home Assistant.
missing-sensors = No sensor is watching yet.
missing-circle = There is nobody to alert yet.
missing-service = A way of reaching { $names } no longer works, because its service has been switched off or disconnected.
missing-answer = { Named } can be asked, but no answer could come back. { $cause } Add a screen, a phone or a voice satellite.
missing-member-answer = { $member } can be alerted, but no answer could come back. { $cause }
missing-loud-way = Every alert goes by Telegram, which cannot be relied on to wake anyone. Give someone a phone call or ntfy too.
way-interrupted = Answers { $way } cannot be fetched at present.
way-refused = The service does not let a phone answer { $way }.
way-needs_address = An answer { $way } needs a public address, and this server has none.
way-one_way = A message { $way } cannot be answered.
missing-second-way = Every alert goes through Home Assistant, so nobody would hear if it stopped. Give someone a second way, such as ntfy.
missing-drill = No drill has yet shown that messages reach { $names }.
missing-details = An urgent alert needs the address and the emergency number.
missing-button = There is no help button, so a fall may take hours to notice.
notice-new-password = Someone asked for a new password for your Porchlight sign-in. If it was you, open this link within an hour. If not, do nothing.
notice-password-changed = The password for your Porchlight sign-in has been changed. If that was not you, tell your family.
notice-invites-ended = { She } { has } taken charge of { hers } home, so the invitation for { $names } no longer works. { She } can give a new one on the Circle page.
notice-invites-withdrawn = The invitation for { $names } no longer works, because whoever gave it no longer runs the home. A new one can be given on the Circle page.
notice-sensor = { $sensor } in { whose } home { $trouble }. Please have it looked at.
notice-hazard = { $sensor } in { whose } home { $trouble }
notice-still-sounding = But the alarm is still sounding.
notice-cold = Please warm the home if you can. If it stays cold for two hours more, I will let your family know.
notice-hot = Please cool the home if you can. If it stays hot for two hours more, I will let your family know.
notice-climate-family = { $name } was told, and it has not changed. A call may help.
notice-in-test = { $sensor } is being tested by { $by }. Until { $until } at the latest, it raises no alert. If you need help, say: get help.
notice-tested = { $sensor } passed its test: Porchlight heard it.
notice-untested = { $sensor } was not heard in its test. If it was set off, do not rely on it until a test passes.
notice-channel = Messages to { $member } { $channel } keep failing. Please check the settings for it.
notice-paused = { $by } has paused the watch on { whose } home until { $until }. Until then Porchlight will not notice if something is wrong.
notice-paused-own = { $by } has paused the watch on { hers } home until { $until }. Until then Porchlight will not notice if something is wrong.
notice-paused-doses = While { she } is away, you will not hear of doses that are not logged.
notice-paused-alarms = Help buttons and alarms still work.
notice-resumed = Porchlight is watching over { whose } home again.
resumed-empty = Nobody seems to be in. If { she } { is } still away, please pause it again, or the empty house will lead to an alert.
notice-left-again = Whoever came into { whose } home has gone out again, so the watch stays paused.
still-open-ended = The watch is still paused, and so are reminders of doses. If { she } { is } at home, please resume it.
alert-said-hospital = Earlier { $by } said that { she } had gone to hospital. If { she } is still there, family can pause the watch.
done-outcome-earlier = That is noted for the earlier alert. But a new one is open for { $name }.
done-back-in = Welcome back. I will not ask after you at the time that you gave.
visit-unclear = By the door: arrived at { $arrived }, and left at { $left } or as late as { $later }.
notice-back = Someone has come in. If it is you, welcome home. The watch starts again at { $at }. To start it now, say: resume the watch.
notice-is-she-home = Someone has come into { whose } home while the watch is paused. Is { she } home? Unless you say that it is someone else, the watch starts again at { $at }.
notice-drift = A slow change in { whose } rhythm. It is no emergency.
notice-sudden = A change in { whose } nights. It is no emergency.
sudden-call = { She } { has } been told too. A call may be welcome.
sudden-own = That is not usual for you. If you do not feel well, please tell me.
sudden-told = I am letting { $names } know of the change, as you have allowed.
found-trips = Over { $nights } nights { she } { was } up about { $lately } times a night, against { $before } in the weeks before.
found-out = By the door, { she } went outside in the night at { $at }, for about { $minutes } minutes.
found-door = An outside door stood open for hours of the night, from { $at }.
notice-door-open = Your { $door ->
    [back_door] back
   *[other] front
} door has been open since { $since }. Please shut it, unless you want it open.
notice-open-ended = { $by } has paused the watch on { whose } home, with no end set.
open-ended-how = Until { named } { is } home again, there are no check-ins and no reminders of doses or plans. When someone comes into the empty house, I will ask whether it is { her }.
notice-pause-ending = The pause on { whose } home ends at { $until }, and the watch starts again. If { she } will still be away, please extend it.
notice-guests = { Named } { has } guests until { $until }. Until then a door or a stir at night is not asked about before morning, and nothing is learned. Calls for help and alarms work as ever.
notice-guests-gone = { Named } { has } no guests now, and the watch is as usual.
notice-moved = { Named } { has } moved house. { Whose } days are being learned afresh, and the record stays.
moved-address = Alerts give the address as { $address }.
moved-check = Please check the address, how to get in, who holds a key, and each sensor's room.
notice-manager = { $member } runs { whose } home in Porchlight.
manager-limits = That covers the circle, sensors, screens and settings, and it is all in the audit log. Only { named } can let anyone see more, or erase, and { she } can take this back at any time.
notice-manager-ended = { $member } does not run { whose } home now.
notice-added = { $by } has added { $member } to your circle. They see only whether all is well, and alerts.
notice-new-channels = { $by } has set up a new way of reaching you: { $ways }. Whoever holds it gets your messages, and can answer for you. If you did not want that, you can undo it.
notice-fewer-channels = { $by } has removed a way of reaching you. If you did not want that, you can undo it.
notice-channels-refused = { $name } has undone your change to how { she } is reached.
rota-away = { $member } is away until { $until }, and is tried last until then.
rota-duty = { $member } is on duty in the week from Monday { $monday }{ $every ->
    [0] {""}
    [1] , and every week after
   *[other] , and every { $every } weeks after
}.
rota-usual = { $member } is neither away nor on duty.
rota-order = For now, an alert about { named } goes to { $names }, in that order.
rota-all-away = Everyone is away, so nobody may be near enough to help.
notice-note = { $by } has shared a note about { named }: "{ $words }".
notice-card = { $by } has changed your emergency card.
notice-hello = A message from { $by }: "{ $words }"
notice-thanked = { $name } got your message, and says thank you.
notice-drill = This is a test of Porchlight for { whose } home. Nothing is wrong.
notice-drill-over = The test is over.
notice-may-chat = { $by } would like to use Telegram for messages about you. The company that runs Telegram could read them. Nobody would see more than you already allow. Do you agree?
notice-chats-allowed = { $name } has agreed to Telegram. You can add it on the Circle page now.
notice-chats-refused = { $name } has said no to Telegram.
notice-chat-ended = This chat is no longer used for { whose } home. No alert will come here, and nothing written here is read.
notice-call-wanted = { $name } would like you to ring { her } when you can. { She } { has } not asked for help.
notice-call-unasked = My message asking { $member } to ring you did not get through. Please use your phone.
chat-joined = Messages about { $name } now come here. Use the keys below, or type a question. Telegram cannot be relied on to wake you, so keep a phone call or a loud notification for the night.
chat-joined-own = Hello { $name }, this is Porchlight. You can answer me here with the keys below, or type to me. Telegram cannot be relied on to wake you, so keep a phone or a speaker too.
notice-joined = { $member } has joined your circle.
notice-joined-own = Someone has signed in as you, and now decides what is shared. If that was not you, tell your family.
notice-new-sign-in = The sign-in for { $member } in { whose } home has been replaced, and the old one no longer works there. If that was not wanted, it can be replaced again on the Circle page.
notice-key = { $by } has marked { $member } as holding a key to { whose } home. In an alert, a keyholder is told how to get in.
notice-left = { $member } is no longer in the circle.
notice-unpaired = A kitchen screen has stopped working, because whoever paired it has left the circle or no longer runs the home. If it is still wanted, pair it again.
notice-erasure = { $name } has asked Porchlight to erase { hers } data. It has stopped watching, and will not notice if something is wrong.
notice-erasure-cancelled = The erasure is cancelled. { $watch ->
    [paused] The watch on { whose } home is still paused.
   *[on] Porchlight is watching over { whose } home again.
}
notice-erased = Porchlight is erasing all of { whose } data for good, and no longer watches the home.

## Views

status-usual = All looks as usual for { named }.
status-different = Today is different from usual for { named }.
status-alert = An alert is open for { named }.
status-alert-ended = There was an alert earlier.
status-away = { Named } went out at { $since }.
status-paused = The watch on { whose } home is paused until { $until }, so Porchlight cannot tell how { she } { is }.
status-open-ended = The watch on { whose } home is paused until { she } { is } home again, so Porchlight cannot tell how { she } { is }.
status-guests = { Named } { has } guests until { $until }, and the sensors cannot tell them apart.
status-back-by = You expect to be back in by { $at }.
board-calm = Homes where all looks as usual: { $count } of { $total }.
board-unreadable = Homes that could not be read, so that nothing is known of them: { $count }.
report-seen = Days of { whose } own that the sensors showed: { $seen } of { $days }.
report-trips = { She } { was } up about { $first } times a night in the first month, and { $last } in the last.
report-counts = Changes found: { $findings }. Incidents: { $incidents }.
report-where = The Months page has it all, ready to print.
report-alert = An alert at { $at }.
report-away = Away from home until { $date }, with the watch and doses paused.
report-still-away = Away from home since then, with the watch and doses paused.
report-moved = Moved house.
visit-times = By the door: arrived at { $arrived }, left at { $left }, { $minutes } minutes.
visit-arrived = By the door: arrived at { $arrived }, and not seen to leave.
visit-booked = Booked: { $plan }. { $times }
journal-shared = That is in the journal, and can be read by { $names }. Word of it goes out in the daytime. It raises no alert, so if help is needed now, ask for that too.
status-stopped = The watch has stopped, because { hers } data is to be erased.
status-no-sensors = No sensor has been placed in { whose } home yet, so Porchlight cannot tell how { she } { is }.
status-blind = Porchlight cannot see { whose } home at present, so it cannot tell how { she } { is }.
status-not-seen = Porchlight has not seen { named } since it began watching, so it cannot tell yet how { she } { is }.
status-hazard = At { $at }: { $notice }
status-visitor = A visitor is with { named }, and the sensors cannot tell the two apart.
status-cannot-tell = Porchlight cannot tell at present how { named } { is }.
status-cannot-ask = There is no way to reach { named }, so { she } cannot be asked how { she } { is }.
status-last = { She } { was } last seen at { $at }.
status-last-room = { She } { was } last seen { $place } at { $at }.
status-learning = Porchlight is still learning { hers } usual day.
sleep-unknown = The sensors did not show enough of last night to say how it went.
sleep-settled = { Named } settled at { $at }.
sleep-got-up = { She } got up at { $at }, about { $span } later.
sleep-not-up = { She } { has } not been seen up yet.
sleep-up-unknown = The sensors that would show { her } getting up cannot be relied on now, so it is not known whether { she } { is } up.
sleep-trips = { $count ->
    [0] { She } { was } not seen up in the night.
   *[other] { She } { was } up { time-times } in the night.
}
sleep-in-bed = By the mat, { she } { was } in bed for about { $span }.
sleep-usual = Most days { she } { is } up at about { $at }.
rhythm-none = The sensors show no times that { she } keep{ s } on most days.
sensor-some = A sensor
sensor-named = The sensor called { $sensor }
sensor-trouble = { $sensor } { $trouble }.
sensor-troubled = { $count ->
    [1] One sensor needs
   *[other] { $count } sensors need
} attention.
sensor-none = There are no sensors yet.
sensor-all-working = { $total ->
    [1] The one sensor is
    [2] Both sensors are
   *[other] All { $total } sensors are
} working.
sensor-working = Working sensors: { $working } of { $total }.
sensor-unplaced = { $count ->
    [1] One has no room yet, and does
   *[other] { $count } have no room yet, and do
} not count until then.
sensor-undecided = { $count ->
    [1] One device counts for nothing until someone says what it is
   *[other] { $count } devices count for nothing until someone says what they are
}.
sensor-not-understood = { $count ->
    [1] One device is
   *[other] { $count } devices are
} seen and not understood.
test-running = Press it or set it off now. Until { $until } it raises no alert. An alarm that is still sounding after that counts as real.
test-cue = It should flash or ring within a few seconds. If it does not, see that it is switched on at the wall.
kind-motion = Motion sensor
kind-contact = Door sensor
kind-doorbell = Doorbell
kind-hub = Hub
kind-unknown = Sensor
kind-not_understood = Not understood
kind-bed_mat = Bed mat
kind-chair_mat = Chair mat
kind-radar = Radar
kind-appliance = Worked only by hand, such as a kettle
kind-plug = Plug that may run by itself
kind-unassigned = Not yet said
kind-button = Ordinary button
kind-help_button = Help button
kind-with-help-key = Has a key that calls for help
kind-alarm = Alarm
kind-alarm-for = Alarm for { $hazards }
kind-fall = Fall sensor
kind-thermometer = Thermometer
kind-tracker = Someone's phone or fob
kind-her_tracker = A phone or fob that { she } always take{ s } out
kind-battery = Battery
kind-lamp = Lamp
kind-chime = Chime
alarm-smoke = smoke
alarm-gas = gas
alarm-carbon_monoxide = carbon monoxide
alarm-flood = water
alarm-freeze = frost
alarm-temperature = heat or cold
alarm-button = help
alarm-fall = falls
needs-button = A press does nothing, unless you say that this is { hers } help button.
needs-plug = It counts only if you say that it is worked by hand. A fridge or a timer would hide a collapse.
needs-tracker = It counts only if you say that { she } always take{ s } it out.
needs-kind = It says only on or off. Say what it is, and it will count.
needs-room = It counts for nothing until it has a room.
needs-pet-proof = A pet may trip it, so it is not trusted until you say that none can.
cover-nothing = With no working sensor in a room, Porchlight can notice nothing. A call for help still goes out.
cover-motion = Porchlight can notice an unusually long stillness, most often within a few hours.
cover-motion-learned = Porchlight can notice an unusually long stillness. In this home it waits about { $span } on average before it asks.
cover-doors = With only doors to go by, it may take half a day or more to notice trouble.
cover-pets = A pet can trip the motion sensors, so trouble by day may take half a day or more to notice.
cover-suspects = { $count ->
    [1] One sensor is
   *[other] { $count } sensors are
} not trusted, because of the pet. Each such room can add hours. Mark those that it cannot trip, the bathroom first.
cover-bed = If { she } leave{ s } { hers } bed at night and do{ es } not come back, it asks within 45 minutes, unless that is { hers } habit.
cover-bed-unused = The bed mat has not shown { her } lately, or seems weighed down, so it is not relied on.
cover-no-bed = With no bed mat, a fall at night can look like sleep until the morning.
cover-chair = By day, stillness away from { hers } chair is asked about in an hour or two, where { hers } own days allow.
cover-radar = A long stay in the bathroom is asked about after 45 minutes to two hours.
cover-no-front-door = With no sensor on the front door, going out looks like stillness, and leaving at night is not seen.
cover-no-bedroom = With no motion sensor in the bedroom, sleep is only a guess.
cover-no-bathroom = With no motion sensor in the bathroom, a long stay there at night is not seen.
cover-cannot = Nothing here can notice these: { $things }.
cover-never = It cannot tell one person from another, and replaces neither an alarm nor the emergency services.
notices-button = A press of the help button alerts the circle at once.
notices-fall = A fall in sight of a fall sensor is asked about at once, with two minutes to answer.
notices-smoke = Smoke is asked about at once. The circle is alerted after two minutes with no answer, or five if it still sounds.
notices-gas = Gas alerts the circle at once.
notices-carbon_monoxide = Carbon monoxide alerts the circle at once.
notices-flood = Water is told to { her } and { hers } family at once.
notices-climate = A cold or hot room is noticed after an hour.
misses-button = a press for help
misses-fall = a fall as it happens
misses-smoke = smoke
misses-gas = gas
misses-carbon_monoxide = carbon monoxide
misses-flood = water
misses-climate = a cold or hot home
next-pet-proof = Motion sensors that the pet cannot trip, in the bathroom, the kitchen and the living room. Those that you have may do, if they are set high.
next-motion = A motion sensor in the room where { she } spend{ s } the day. Without one, stillness takes half a day to notice.
next-button = A help button to wear. It turns hours into seconds, whenever { she } can press it.
next-bed = A bed mat. With it, a fall at night is asked about within the hour, and not in the morning.
next-smoke = A smoke alarm that reports to Porchlight, so that someone else hears of a fire.
next-door = A sensor on the front door, so that going out does not look like stillness.
next-chair = A mat on { hers } chair, so that stillness elsewhere can be asked about sooner.
next-radar = A radar in the bathroom, so that a long stay there is noticed by day too.
next-carbon-monoxide = A carbon monoxide alarm that reports to Porchlight, if anything in the home burns fuel.
hazard-tamper = reports that it has been opened or moved. Please have it looked at.
hazard-flood = reports water. Please check on it now.
hazard-freeze = reports a freezing temperature. Please check the heating.
hazard-temperature = reports that it is too hot or too cold.
hazard-carbon_monoxide = reports carbon monoxide.
hazard-smoke = reports smoke.
hazard-gas = reports gas.
hazard-fault = reports a fault, and may not sound. Please have it looked at.
hazard-subscription = can no longer report, because its plan has ended.
trouble-offline = is offline, and its battery may be dead
trouble-silent = has gone quiet, and its battery may be dead
trouble-stuck = seems to be stuck
trouble-faulty = reports a fault
trouble-low_battery = has a low battery
sharing-hears = { $names } can see { $level }, and would now hear: "{ $words }"
sharing-others = The others see less. Ask about any of them by name.
circle-order = In an alert I contact { $names }, in that order.
settings-now = Porchlight is set to { $setting }.
settings-trial = On { $setting }, it would have asked { $questions ->
    [0] nothing
    [1] once
   *[other] { $questions } times
} in { $days } days, and waited about { $wait }.
settings-retention = Single signals are kept for { $days } days.
settings-kept = Single sensor signals are kept for { $days } days. Until { she } erase{ s } them, Porchlight also keeps each day's summary (daily times, signals by hour and room, and the times of still spells), check-ins, alerts, settings and the audit log.
sensitivity-relaxed = relaxed
sensitivity-balanced = balanced
sensitivity-watchful = watchful
drill-test = { $member } { $channel }
drill-failed = Failed:
drill-waiting = Not yet delivered:
drill-unconfirmed = Sent, with no sign that it arrived:
drill-delivered = Delivered, but not confirmed:
drill-confirmed = Confirmed:
drill-unreachable = There is no way to reach { $names }.
drill-none = There has been no test yet.

## The audit log

audit-at = { $what } at { $at }{ $count ->
    [1] .
   *[other] , the last of { $count } times.
}
audit-empty = Nobody else is in the log.
audit-more = There is more, if you would like to hear it.
audit-saw = { $by } looked at { $subject }
audit-followed = { $by } kept { $page } open
audit-password = { $by } chose a new password
audit-none-lately = Nobody else is in the newest entries.
followed-today = the Today page
followed-alerts = the Alerts page
followed-rhythm = the Rhythm page
followed-drill = the Drill page
audit-sent = { $by } { $own ->
    [1] were
   *[0] was
} sent { $what } { $channel }
audit-changed = { $by } changed { $setting }
audit-member = { $by } changed the settings for { $member }
audit-channels = { $by } changed how { $member } is reached
audit-quiet-hours = { $by } changed the quiet hours for { $member }
audit-added = { $by } added { $member }, who can see { $level }
audit-removed = { $by } removed { $member }
audit-invited = { $by } made an invitation for { $member }
audit-new-sign-in = { $by } made a code to replace the sign-in for { $member }
audit-sign-in-replaced = A new sign-in replaced the one for { $by }
audit-token = { $by } made an access key for { $member }
audit-shared = { $by } let { $member } see { $level }{ $medicines ->
    [1] , and medicines
   *[0] {""}
}
audit-paused = { $by } paused the watch until { $until }
audit-open-ended = { $by } paused the watch, with no end set
audit-guests = { $by } noted guests until { $until }
audit-guests-gone = { $by } noted that the guests had gone
audit-moved = { $by } noted a move to another home
audit-manager = { $by } named { $member } to run the home
audit-manager-ended = { $by } ended the running of the home by { $member }
audit-card-shared = { $by } shared the emergency card with { $member }
audit-card-unshared = { $by } stopped sharing the emergency card with { $member }
audit-what-happened = { $by } said what happened in an alert
audit-hello = { $by } sent a message to the kitchen screen
audit-board = { $by } opened their board of homes, which shows how things stand here. This entry stands for each look until { $until }
audit-rota = { $by } changed when { $member } is away or on duty
audit-joined = { $by } joined
audit-resumed = { $by } resumed the watch
audit-answered = { $by } answered Porchlight
audit-raised = { $by } raised an alert
audit-acknowledged = { $by } took on an alert
audit-reached = { $by } reached { her } and ended an alert
audit-drill = { $by } started a test
audit-tested = { $by } tested a sensor
audit-chats-allowed = { $by } allowed messages on Telegram
audit-chats-refused = { $by } said no to messages on Telegram
audit-put-through = { $by } was put through to { hers } phone
audit-listening-allowed = { $by } let the kitchen screen listen, which may send the sound to its browser's maker
audit-listening-stopped = { $by } stopped the kitchen screen from listening
audit-talk-listening = { $by } let the Talk page listen, which may send the sound to its browser's maker
audit-stepped-out = { $by } stepped out, to be back by { $at }
audit-erasure = { $by } asked for erasure
audit-erasure-cancelled = { $by } cancelled the erasure
subject-status = how { she } { is }
subject-sleep = { hers } night
subject-rhythm = { hers } daily rhythm
subject-alerts = the alerts
subject-sensors = the sensors
subject-circle = the circle
subject-settings = the settings
subject-sharing = what is shared
subject-audit_log = this log
subject-everything = a copy of everything
setting-home = the home's settings
setting-sensors = the sensors
setting-history = what is known of { hers } days, from a recording
setting-ladder = the order of contacts
sending-check_in = a check-in
sending-alert = an alert
sending-follow_up = news of an alert
sending-notice = a notice
sending-reminder = a reminder
sending-reply = a reply

## What was done

done-saved = That is saved.
done-help-button = From now on, any press of it is a call for help. Test it, to be sure.
done-temperatures = Under { $cold } or over { $hot }, { she } { is } told, and then { hers } family. Under { $very_cold } or over { $very_hot }, { she } { is } asked at any hour.
done-acknowledged = Thank you. The others are told that you are on it. Say when you have reached { $name }, or the alert goes out again in 20 minutes.
done-reached = Thank you. The alert is over for { $name }, and everyone who was alerted is told.
done-level = From now on { $names } can see { $level }.
done-medicines = { $names } { $shared ->
    [1] can
   *[0] cannot
} see { hers } medicines.
done-quiet-hours = Quiet hours are from { $start } to { $end }. Routine questions wait until they end. A long stillness or a door at night is still asked about.
done-quiet-hours-member = Quiet hours are from { $start } to { $end }. Notices then come silently, and others are alerted first unless it is urgent.
done-no-quiet-hours = There are no quiet hours now.
done-paused = The watch is paused until { $until }. A call for help still goes out.
done-help-works = A call for help still goes out.
done-outcome = Thank you. The alert for { $name } is over, and those who were alerted are told what happened.
done-channels-kept = Thank you. It stays as it is now.
done-channels-refused = It is undone. You are reached as you were before.
done-hello = It is on its way to { whose } kitchen screen, at { $at }.
done-hello-later = { She } may be asleep, so it will be on { hers } kitchen screen at { $at }.
done-thanked = I will pass your thanks on to { $member }.
done-not-paused = The watch was not paused. Porchlight is watching.
done-someone-else = Thank you. The watch on { whose } home stays paused.
done-read-back = This erases everything that Porchlight knows about { her }, for good. Watching, sharing and all reminders stop at once, and { hers } circle is told. There are then 24 hours in which to cancel. Do you want to erase everything?
done-erasure = Watching, sharing and all reminders have stopped. Everything will be erased at { $at }. If that is not what you want, say: cancel the erasure.
done-added = { $member } is in the circle, and can see { $level }. Next, say how to reach them.
done-invited = The invitation for { $member } is ready to pass on. It works once, until { $until }.
done-new-sign-in = The code for { $member } is ready to pass on. It works once, until { $until }. Whoever uses it replaces the present sign-in.
done-channels = I will reach { $member } { $ways }. Run a test to be sure that it works.
done-chats-allowed = Messages about you may now go by Telegram, whose company could read them. You can end that at any time.
done-chats-refused = Nothing about you will go by Telegram.
done-chats-ended = I will no longer reach { $names } there.
done-chat-link = To reach { $member } on Telegram, open this link on that phone and press Start. It works once, until { $until }. Telegram cannot be relied on to wake anyone.
done-chat-only = Until then there is no way to reach { $member }.
done-back-by = If I have not seen you come in by { $at }, I will ask how you are. Nobody is told.
done-call-asked = I am asking { $member } to ring you.
done-call-asked-later = It is quiet hours for { $member }, so I will ask at { $at } for a call.
done-drill = I am sending a test to everyone, in every way that I have. In five minutes I will report what arrived.
done-imported = { $count ->
    [0] No new day was learned. Only whole days after the last one that Porchlight knows can be imported.
    [1] One day was learned.
   *[other] { $count } days were learned.
}

## Refusals

refuse-resident-only = Only { $name } can do that.
refuse-family-only = Only { $name } or { hers } family can do that.
refuse-founder-only = Only { $name }, or whoever set the home up, can give a key or change how a keyholder is reached.
refuse-members-only = That is for the others in your circle. If you are fine, just tell me so.
refuse-operator-only = Only the server's operator can do that.
refuse-level = { $name } shares only whether all is well with you. You can ask how { she } { is }.
refuse-sharing-stopped = { $name } has stopped sharing.
refuse-read-only = This connection can look, but cannot change anything.
refuse-not-signed-in = To erase at once, sign in on the Porchlight page.
refuse-no-home = You are not part of a home on this Porchlight. Ask for an invitation, or start one on the Porchlight page.
refuse-erasure-waiting = That would not happen, because watching and reminders have stopped, and { hers } data is to be erased. To start them again, say: cancel the erasure.
refuse-no-alert = No alert is open for { named }.
refuse-no-erasure = No erasure is waiting, so there is nothing to cancel.
refuse-nobody-came = I am not waiting to hear who has come into { whose } home.
refuse-other-pause = That was about an earlier pause. The watch has been paused again since, so nothing has changed. Please look again.
refuse-other-homecoming = That was about an earlier time. Someone has come in again since, so nothing has changed. Please look again.
refuse-erasure-unheard = First I must tell you what erasing means. Ask me to erase your data, then say yes within ten minutes.
refuse-empty = I did not get any words. Please say that again.
refuse-too-long = That is too long. Please keep it to { $longest } characters.
refuse-too-many = That is too many. The most is { $most }.
refuse-unknown-name = I do not know the name { $given }. Which one do you mean?
refuse-which = Which one do you mean: { $choices }?
refuse-which-level = How much should they see: essentials, daily rhythm, or rooms too?
refuse-name-taken = The name { $given } is already in use. Please choose another.
refuse-time = I did not understand the time { $given }. Please say it like 7:30 am or 10 pm.
refuse-date = I did not understand the day { $given }. Please say today, tomorrow, a weekday, or a full date.
refuse-past = That time has passed. When do you mean?
refuse-zone = I do not know the time zone { $given }. Please give one such as Europe/London or America/New_York.
refuse-room = I do not know the room { $given }. The rooms are bedroom, bathroom, kitchen, living, dining, hall, office, front door, back door, other and outdoors.
refuse-sensor-kind = { $given } cannot be that, going by what it reports. The list of sensors shows what it can be.
refuse-not-reversible = { $given } is not a sensor that is on or off, so it cannot be reversed.
refuse-not-a-lamp = { $given } is not a lamp or a chime.
refuse-test-in-alarm = An alarm is sounding, so nothing can be tested until it has stopped.
refuse-temperature = Each limit must be from 0 to 45 °C, which is 32 to 113 °F. If yours are in Fahrenheit, please say so.
refuse-temperature-order = The limits must rise in this order: very cold, cold, hot, very hot.
refuse-sensitivity = Which would you like: relaxed, balanced or watchful?
refuse-usual-hours = There must be between 3 and 16 hours from bedtime to getting up. Please check both times.
refuse-retention = Signals can be kept for between 7 and 365 days.
refuse-pause-length = A pause can last from a minute to 30 days or, if you name its last day, up to a year. How long should it be?
refuse-pause-end = I still need the hours. Or say when it should end, such as Sunday.
refuse-pause-later = A pause begins at once, and cannot be set for later. Please ask for it on the day.
refuse-pause-twice = Please give either the hours or when it ends, not both.
refuse-guests-length = Guests can be noted for up to three months, and that can be renewed.
refuse-away-length = Someone can be noted as away for up to a year.
refuse-duty-weeks = A week on duty needs one of its days, and can come round every 1 to 8 weeks.
refuse-resident-rota = That is for a member of the circle. For { whose } own time away, pause the watch.
refuse-which-manager = Which member do you mean?
refuse-manager-here = A manager can be named only from your own sign-in. You can take it back from anywhere.
refuse-add-more = Only { $name } can let anyone see more than whether all is well, or more than you do. You can add them with the essentials.
refuse-sees-more = { $member } sees more than you do, so only they or { $name } can change how they are reached or sign in.
refuse-her-channels = { $name } must be able to hear of this, and to undo it. Add the new way first, and remove the old one once { she } has answered, or after a day.
refuse-card = { $name } has not shared { hers } emergency card with you.
refuse-long-view-off = { $name } keeps { hers } months private.
refuse-report-days = A report can cover from 1 to 3660 days.
refuse-notes-off = Shared notes are turned off in { whose } home, so nothing is saved. You can write it without sharing it.
refuse-hello-own = That is for your circle, to send you a message. You can ask someone to ring you.
refuse-hellos-off = { $name } has turned off messages to { hers } screen.
refuse-no-screen-for-hello = { $name } has no kitchen screen, or is away from it, so the message was not sent.
refuse-emergency-number = { $given } is not a number that can be dialled. Please give one such as 911, 999 or 112.
refuse-page = I do not know that page of the log. Ask for the log from its start.
refuse-second-resident = A home has one resident. Is this person family, or a helper?
refuse-remove-resident = The resident cannot be removed. To leave Porchlight, erase the home.
refuse-last-manager = Then nobody could sign in and look after this home. First invite { $name } or another family member, and let them join.
refuse-share-with-self = The resident always sees everything. Who else do you mean?
refuse-empty-circle = There is nobody in the circle yet.
refuse-already-member = You are already in this home's circle.
refuse-joined = { $member } has already joined. If they can no longer sign in, replace their sign-in instead. They and { $name } are then told.
refuse-invite = That invitation is wrong, used or out of date. Please ask for a new one.
refuse-ticket = This link is no longer good.
refuse-claim-taken = That account or phone number already belongs to another home.
refuse-phone = I cannot use { $given } as a phone number. Please give it with its country code, such as +1 202 555 0143.
refuse-channel = I cannot use that channel. { $cause }
refuse-channel-off = This server is not set up to send by { $given }. Its operator can switch that on.
refuse-chat-consent = Telegram is an outside service, so it needs { whose } consent, which has not been given. { She } can give it on the Privacy page, or by asking Alexa to allow Telegram.
refuse-chat-asked = Telegram is an outside service, so it needs { whose } consent. I am asking { her }. Add it again once { she } { has } agreed.
refuse-chat-link = This link has been used, or is too old. Please ask for a new one.
refuse-chat-taken = This chat is already someone else's in that home. Open the link on the phone of the person whom it is for.
refuse-done-already = That has been done already.
refuse-back-by-length = That can be from five minutes to twelve hours. For longer, pause the watch.
refuse-back-by-unwatched = I am not watching at present, so I could not tell when you come in. Nothing has changed.
refuse-no-way-to-ask = I have no way to ask { $given } to ring you.
refuse-share-more-here = From here I can only share less, and that would share nothing less. To share more, sign in on a phone or a computer.
refuse-speaker-for-member = A speaker in the home can reach only the resident.
refuse-no-channels = Nobody can be reached yet. First say how to reach them.
refuse-no-channel = That way of being reached is no longer there.
refuse-drill-running = A test is already running. It ends within five minutes.
refuse-attempts = That is too many attempts. Please wait 15 minutes.
refuse-password = Please choose a password of 10 to 200 characters.
refuse-login-taken = That sign-in name is in use. Sign in with it, or choose another.
refuse-sign-in = That name and password do not match.
refuse-no-login = Nobody signs in with that name.

## More words

time-full-date = { weekday } { $day } { month }
time-year = { $day } { month } { $year }
time-date-with-year = on { $date }
word-or = { $first } or { $last }
word-there-are-more = There { $count ->
    [1] is one
   *[other] are { $count }
} more.
word-you-object = you
word-someone = someone
word-something = a private item
word-withheld = I have left something out, because I cannot give medical advice.
repeat-daily = every day
repeat-weekdays = every weekday
repeat-weekly = every week
repeat-fortnightly = every two weeks
repeat-monthly = every month
repeat-yearly = every year
repeat-days = every { $count } days
repeat-weeks = { $count ->
    [1] every week
    [2] every two weeks
   *[other] every { $count } weeks
}
repeat-on-off = for { $on } days on and { $off } off
repeat-months = { $count ->
    [1] every month
   *[other] every { $count } months
} on day { $day }
repeat-nth = on the { $nth ->
    [1] first
    [2] second
    [3] third
    [4] fourth
   *[other] last
} { weekday } of every month
repeat-other = and on other dates
role-family = family
role-helper = a helper
refuse-when = I did not understand when "{ $given }" is. Please say it like tomorrow at 4 pm, or 3 March at 10 am.
refuse-what-time = At what time?
refuse-am-or-pm = Is that { $given } am or { $given } pm?
refuse-day-or-month = { $given } could be read two ways. Which month do you mean?
refuse-wrong-weekday = In "{ $given }", that date falls on another weekday. Which day do you mean?
refuse-which-week = Which one is it? It could be the second Tuesday of every month, for example, or every other Tuesday.
refuse-which-night = That is after midnight. On which weekday is it by then?
refuse-which-year = "{ $given }" has passed this year. Which year do you mean?
refuse-how-often = On which days does it repeat?
refuse-one-series = That is two series. Please add them one at a time.
refuse-weekday = I do not know the weekday { $given }. Which days do you mean?
refuse-no-outside = This server cannot look that up.

## Medicines

medicines-none = No medicines are saved yet.
medicines-none-now = No medicine is on the schedule now.
medicine-line = { $medicine }, { $schedule }.
medicine-times = at { $times } { $days }
medicine-as-needed = as needed
medicine-start = starting { $day }
medicine-end = ending { $day }
medicine-next = next dose { $day }
medicine-counted = counted from { $date }
medicine-gone = Starting { $day }, this is no longer due: { $medicines }
medicine-kept = This stays as it was: { $medicines }
medicine-none-after = After that last day, no more { $medicine } is due.
medicine-as-well-or-instead = Nothing is saved yet. This is there already: { $old } This is new: { $new } Is it as well, or instead?
medicine-as-well = As well
medicine-instead = Instead
medicine-heard = I heard: { $medicines }
medicine-unsaved = Nothing is saved yet.
medicine-save = Shall I save that?
medicine-stopped = { $medicine } is off the schedule.
medicine-no-caregiver = Medicines are shared with nobody that I can reach, so nobody else will hear if a dose is not logged.
dose-at = { $names } for { $at }
dose-line = { $medicine } for { $at }: { $note }
dose-reminder = { $name }, it is time for your { $medicines }. Tell me once you have had it.
how-dose = { press } 5 to log it, or 6 to be reminded in half an hour.
button-log = I've taken it
button-snooze = In half an hour
dose-missed = { $name }'s { $doses } is not logged. { She } may have had it and not said so, so please ask { her } first.
dose-missed-own = Your { $doses } is not logged. If you have already had it, just tell me.
dose-stands = Nothing has changed for { $medicine }. { $entry }
dose-was-missed = The { $doses } was not logged in time.
dose-entry = Logged at { $at } by { $by }{ $late ->
    [0] .
   *[other] , { $late } minutes late.
}
dose-entry-afterwards = Logged afterwards by { $by }, for { $at }{ $late ->
    [0] .
   *[other] , { $late } minutes late.
}
dose-taken-at = It was taken at { $at }.
dose-alert-over = Its alert is closed.
dose-entry-skipped = Marked as skipped at { $at } by { $by }.
dose-entry-suspended = Suspended during a pause.
dose-entry-unknown = Unknown: the records of that time are lost. It may have been taken.
doses-unknown = Unknown, and may have been taken: { $doses }.
week-unknown = Unknown, because records were lost: { $count }.
dose-upcoming = To come.
dose-due = Due now.
dose-not_logged = Not logged.
dose-logged = I have logged { $doses }.
dose-skipped = I have marked { $doses } as skipped.
dose-logged-now = I have logged { $medicine } at { $at }.
dose-logged-extra = I have logged an extra dose of { $medicine }.
dose-extra = An extra dose of { $name }'s { $medicine } was logged at { $at }.
dose-extra-undone = The extra dose of { $name }'s { $medicine } at { $at } has been taken out of the record, as a mistake.
dose-whether = I have logged nothing yet. Was that { $doses }?
medicine-soon-again = Take care: the last dose was logged at { $last }, and the next is now due as soon as { $next }.
medicine-alike = Take care: { $medicine } is on the schedule too, and both will be reminded of.
dose-telling = I am letting { $names } know.
dose-ask-pharmacist = I cannot say whether that matters, but a pharmacist or doctor can.
dose-alert-closed = That is { $late } minutes after it was due, and its alert is closed.
dose-already = I already have an entry for { $medicine }. { $entry } I have added nothing. Was there really a second dose?
dose-which = Which dose was it: { $choices }?
dose-snoozed = I will give a reminder of { $doses } again at { $at }.
dose-undone = I have removed the entry for { $medicine } from { $at }.
doses-due = Due now: { $doses }.
doses-not-logged = Not logged: { $doses }.
doses-upcoming = Medicines: { $doses }.
week-doses = { $due ->
    [0] No doses fell due in the last seven days.
   *[other] In the last seven days, doses logged: { $logged } of { $due }.
}
week-late = Logged late: { $count }.
week-skipped = Skipped: { $count }.
week-not-logged = Not logged: { $count }.
week-extra = Outside the schedule: { $count }.
week-as-needed = As needed: { $count }.
week-rhythm = { She } kept to { hers } usual rhythm on { $usual } of the { $watched } days that were watched.
week-unwatched = No whole day was watched this week.
week-alerts = There { $count ->
    [1] was one alert
   *[other] were { $count } alerts
}.
done-doses-go-on = Reminders of doses go on.
done-doses-suspended = Reminders of doses are suspended too.
refuse-medicines = { $name } does not share { hers } medicines with you.
refuse-advice = That sounds like medical advice, which I cannot give or repeat. Please give only the name, or what is on the label.
refuse-no-medicine-named = Which medicine is it, and when is it due?
refuse-medicine-twice = { $given } is there twice. Please give it once with all its times, or give each strength its own name.
refuse-dose-times = At what times is { $given } due? Or is it only as needed?
refuse-dose-days = On which days of the week is { $given } due?
refuse-first-dose = On what date is the next dose of { $given }, from which I should count?
refuse-directions = I did not understand "{ $given }". Could you give the directions again in other words? Put each medicine on its own line, and an unusual name in quotes.
refuse-each-dose = Which days go with which amount of { $given }? Please give each amount on its own line, with its name, days, times and dates.
refuse-stage-end = When does the amount of { $given } change? Please give the directions again, with how many days each amount lasts.
refuse-course = The last day of { $given } is before its first, or has passed. Please check the dates.
refuse-two-doses = { $given } would have two doses at { $at } on the same day. Give one amount for that time, or other days for each.
refuse-cycle = I cannot keep those days for { $given }. Give weekdays, or an interval of up to a year in days or in months, and only one of these. Days on must be fewer than the interval.
refuse-never-due = { $given } would not be due on any day between those dates. Please check the days and the dates.
refuse-other-regimen = The schedule of { $given } has changed since then, so nothing was done. Please look again.
refuse-other-dose = That dose is no longer on the schedule, or is over a week old, so nothing was changed. Please look again.
refuse-too-early = It is too early for that dose of { $given }, so nothing was logged. An earlier dose can be logged on its own day.
refuse-taken-at = That time is still to come, or is over a week ago. When was it taken?
refuse-no-dose-due = No dose is due just now.
refuse-no-dose-at = No dose is due at { $given }. Which one do you mean?
refuse-dose-off-schedule = No dose of { $given } is due about then. If there really was one, please confirm that, and I will log it as an extra one.
refuse-snoozed = That dose has been snoozed once already, and cannot be again.
refuse-nothing-to-undo = Nothing has been logged for that in the last day.
refuse-other-entry = The record for { $given } has changed since then, so nothing was done. Please look again.

## The day

day-briefing = { $ahead ->
    [0] Today is
    [1] Tomorrow is
   *[other] For
} { $day }. { $rest }
day-clear = Nothing is planned.
day-appointments = In the diary: { $plans }.
day-reminders = Reminders: { $plans }.
day-visitors = Expected: { $plans }.
day-no-appointments = There are no appointments coming up.
day-no-reminders = There are no reminders.
plan-at = { $title } at { $when }
plan-on = { $title } { $when }
plan-added = I have added { $plan }.
plan-visit-added = I will expect { $plan }.
plan-reminder-added = The reminder is set: { $plan }.
plan-held = That is in { hers } quiet hours, so it will come at { $at }.
plan-completed = Marked as done: { $plan }.
plan-cancelled = Cancelled: { $plan }.
plan-moved = It is now { $plan }.
plan-reminder = A reminder, { $name }: { $title }.
plan-no-visitor = { $title } was expected at { whose } home at { $at }, and nobody has been seen to arrive.
plan-imported = { $count ->
    [0] The calendar has no new appointments.
    [1] One appointment was added.
   *[other] { $count } appointments were added.
}
plan-import-outings = Taken as going out, so the watch allows for a still house: { $titles }.
plan-import-visits = Taken as visits: { $titles }.
plan-import-neither = Taken as at home, which leaves the watch as it is: { $titles }.
plan-import-long = The watch allows for a day at most, so pause it for: { $titles }.
plan-import-changed = Changed by the calendar: { $titles }.
plan-import-overruled = Moved or cancelled here, but the calendar has changed it since, and that now stands: { $titles }.
plan-import-kept = Entries changed here, which stay as you left them: { $count }.
plan-import-outdated = Entries of which a newer version is here already: { $count }.
plan-import-left-out = I left out what I could not use. { $causes }
plan-subscribed = I will fetch it again every three hours.
plan-unsubscribed = I no longer fetch the calendar { $calendar }.
plan-calendar-failing = The calendar { $calendar } could not be read since { $since }, so { whose } appointments may be out of date. { $cause }
plan-lasting = { $start }, ending { $end }
effect-outing = That counts as going out, so the watch will allow for a still house.
effect-visit = That counts as a visit, so I will say if nobody comes.
effect-at_home = That counts as at home, and leaves the watch as it is.
plan-which-kind = Nothing is added yet. Is that going out, a visit, or something at home? It changes how the house is watched.
option-outing = Going out
option-visit = A visit
option-at_home = At home
plan-only-this = Its other dates stay as they are.
plan-exceptions-lost = Later dates that were moved or cancelled one by one now follow the new days.
refuse-which-date = "{ $given }" could be the coming one, or the one near its present date. Which date do you mean?
refuse-other-plan = That is not in the diary on that day, or no longer, so nothing was changed. Please look again.
refuse-kind = An appointment cannot become a reminder. Is it going out, a visit, or at home?
refuse-no-subscription = No calendar is being fetched.
plan-feed-on = The calendar feed is ready. Anyone who has its address can read { hers } appointments, and any earlier address has stopped working.
plan-import-dropped = Taken out, since the calendar no longer has them: { $titles }.
plan-feed-off = The calendar feed is off.
journal-written = That is in the journal.
journal-empty = There is nothing in the journal yet.
journal-line = At { $at }, { $kind } from { $person }.
journal-visit = a visit
journal-call = a call
journal-note = a note
visits-written = The journal says that { $names } visited { $day }.
visits-none-written = The journal has no visits { $day }.
visits-doorbell = The doorbell rang at { $times }.
visits-door = A sensor saw an outside door open at { $times }.
visits-cannot-tell-who = Sensors cannot tell who that was.
visits-doors-shut = The sensors saw no outside door open.
visits-unseen = The sensors cannot say whether anyone came.
helper-line = { $member } is { $role }{ $key ->
    [1] , and has a key.
   *[other] .
}
helper-phone = The number is { $phone }.
helper-how = To have me contact them now, say: get help.
refuse-length = It can last from 5 minutes to 16 hours. How long is it?
refuse-journal = What should I write, or who was it?
refuse-calendar = I cannot use that calendar. { $cause }
refuse-no-calendar = Please give either a calendar file or its address.

## The pantry and deliveries

stock-none = { $item } (none left)
stock-days = { $item } ({ $count ->
    [0] less than a day
    [1] one day
   *[other] { $count } days
} left)
stock-some = { $item } ({ $amount })
stock-some-expired = { $item } ({ $amount }, and { $expired } expired)
stock-all-expired = { $item } ({ $amount }, expired)
pantry-added-expiry = What you added { $expiry }.
pantry-uncounted = I cannot count its doses down in that unit. For that, give it in the unit of its dose, such as tablets.
list-booked = { $item } (booked)
stock-expires = expires { $day }
stock-expired = expired { $day }
pantry-holds = In the house: { $items }.
pantry-empty = Nothing is recorded in the pantry yet.
pantry-low = Running low: { $items }.
pantry-nothing-low = Nothing that I keep count of is low.
pantry-expiry = The { $item } { $expiry }.
pantry-nothing-expiring = Nothing expires { $count ->
    [0] today
    [1] by tomorrow
   *[other] in the next { $count } days
}.
pantry-added = Added. In the house now: { $item }.
pantry-left = Noted. In the house now: { $item }.
pantry-out = That was the last of the { $item }. Shall I put it on the shopping list, to buy more?
pantry-out-listed = Noted: no { $item } left. It is on the shopping list.
pantry-removed = I no longer keep count of { $item }.
pantry-nudge = You are running low on { $items }. I can put that on the shopping list, or find a delivery time.
list-holds = On the shopping list: { $items }.
list-empty = The shopping list is empty.
list-added = I have put { $item } on the shopping list.
list-removed = I have taken { $item } off the shopping list.
meal-ready = There is everything for { $meal }.
meal-uses-up = There is everything for { $meal }, which uses up the { $items }.
meal-lacking = For { $meal }, buy { $item }.
meal-none = I have no meal to suggest yet. Tell me a few things that are in the kitchen.
delivery-window = { $day } from { $start } to { $end }
delivery-slot = { $window } with { $by }
delivery-slots = There { $count ->
    [1] is one open time
   *[other] are { $count } open times
} this week. Would you like { $first }?
delivery-no-slots = No delivery time is open in the next seven days.
delivery-no-offers = Nobody has offered a delivery time yet. Family, a helper or a shop can.
delivery-proposal = Shall I ask { $by } to bring { $items } { $window }? Nothing is booked until you say yes.
delivery-booked = Booked. I am asking { $by } to bring { $items } { $window }.
delivery-booked-shop = I am asking { $by } to bring { $items } { $window }. That is only a request, and the shop has not confirmed it.
delivery-expected = { $by } has been asked to bring { $items } { $window }.
delivery-request = Could you bring { $items } to { $name } { $window }?
delivery-not-needed = { $name } no longer needs { $items } { $window }.
delivery-cancelled = Cancelled: { $items } from { $by }, { $window }.
delivery-off = { $by } can no longer bring { $items } { $window }.
delivery-unsent = My message to { $by } about { $items } { $window } did not go through. Please contact them yourself.
delivery-offered = { $by } can bring things { $when }.
delivery-withdrawn = { $by } no longer offers delivery times. What is booked stands.
delivery-withdrawn-one = { $by } no longer offers to bring things { $when }. What is booked stands.
delivery-clash = Take care: { $by } has been asked to bring { $items } { $window }, when nobody may be at home.
delivery-shop-added = With each booking, { $by } will be sent { hers } name, address and the items. Next, say when it delivers.
weather-outlook = In { $place } { $day }: { $conditions }, from { $low } to { $high } degrees { $fahrenheit ->
    [1] Fahrenheit
   *[other] Celsius
}.
weather-safe = It looks a safe day for a delivery.
weather-caution = A delivery should be possible, but mind the { $why }.
weather-unsafe = It is not a safe day for a delivery, because of { $why }.
weather-clear = clear skies
weather-cloud = cloud
weather-fog = fog
weather-rain = rain
weather-snow = snow
weather-storm = thunderstorms
weather-ice = freezing rain
weather-frost = frost
weather-gale = strong wind
weather-heat = heat
weather-heavy-rain = heavy rain
weather-heavy-snow = heavy snow
weather-no-place = I have no forecast, because I do not know the home's town. Which town is it?
weather-unknown-place = I have no forecast, because I could not find that place. Please try a town nearby.
weather-out-of-range = I have no forecast for that day. It covers today and the next 15 days.
weather-unavailable = I have no forecast just now, because the weather service did not give one.
refuse-amount = I cannot use that amount. How many, or how much, is it?
refuse-unit = I count { $given } in { $unit }. How much is it, counted that way?
refuse-unit-pieces = I count { $given } one by one. How many is it?
refuse-expiry-date = I did not understand the date "{ $given }". Please give it like 3 March 2028, or March 2028.
refuse-day-or-year = In { $given }, is the second number a day or a year? Please give the year in full, as in 03/2028.
refuse-only-kinds = I have nothing that is just called { $given }. Do you mean: { $choices }?
refuse-not-listed = { $given } is not on the shopping list.
refuse-unlisted-already = That has been taken off the list already, so nothing was changed.
refuse-other-row = The count of { $given } has changed since then, so nothing was done. Please look again.
refuse-other-offer = That time is no longer offered, so nothing was changed.
refuse-expiry = It can expire from today to ten years from now. When does it?
refuse-not-stocked = I have no { $given } in the pantry. You can add it there, or to the shopping list.
refuse-unknown-item = I do not know { $given }. Put it on the shopping list first, then ask again.
refuse-which-item = What should be brought?
refuse-unknown-slot = No delivery is offered at that time. Ask me for the open times.
refuse-slot-past = That delivery time has passed. Ask me for the open times.
refuse-slot-taken = That delivery time is not free. Ask me for the open times.
refuse-slot-order = A delivery time must end after it starts, on the same day.
refuse-offer-overlap = That overlaps a time that they already offer. Withdraw the old times first.
refuse-no-delivery = No such delivery is booked.
refuse-who-brings = Who would bring things?
refuse-shop-channel = A shop is reached by email or by webhook.
refuse-medicine-delivery = { $name } does not share { hers } medicines with them, so only { she } can ask them to bring one.
subject-medicines = { hers } medicines
subject-week = { hers } week
subject-report = { hers } months
subject-card = { hers } emergency card
subject-day = { hers } day
subject-appointments = the appointments
subject-reminders = the reminders
subject-journal = the journal
subject-visitors = who has been in
subject-pantry = the pantry
subject-shopping_list = the shopping list
subject-deliveries = the deliveries
setting-medicines = { hers } medicines
setting-doses = the record of { hers } doses
setting-appointments = the appointments
setting-reminders = the reminders
setting-feed = the calendar feed
setting-card = the emergency card
setting-journal = the journal
setting-pantry = the pantry
setting-shopping_list = the shopping list
setting-deliveries = the deliveries
sent-calendar_feed = A calendar app read { hers } appointments from the feed
sent-weather = The weather service was asked about a town
sent-language_model = A request was passed to the language model
# The kitchen screen
channel-screen = on the kitchen screen
subject-walk_test = which sensors were firing, in a walk test
done-pairing = On the tablet, open this server's screen page and type the code. It works once, until { $until }.
refuse-pairing = That code is wrong, used or out of date. Please ask for a new one.
