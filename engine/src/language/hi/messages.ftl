# Written by a language model, and not yet read by a native speaker.
# The resident is spoken to and of in the respectful plural, so verbs vary only by $gender.

## Grammar

ve = { $who ->
    [you] आप
   *[other] वे
}
un = { $who ->
    [you] आप
   *[other] उन
}
unhonne = { $who ->
    [you] आपने
   *[other] उन्होंने
}
named = { $who ->
    [you] आप
   *[other] { $name } जी
}
# The same, before a postposition.
ji = { $who ->
    [you] आप
   *[other] { $name } जी{" "}
}
e = { $gender ->
    [he] े
   *[she] ी
}
en = { $gender ->
    [he] े
   *[she] ीं
}
gaye = { $gender ->
    [he] गए
   *[she] गई
}
press = { $by ->
    [call] दबाइए
   *[sms] लिखकर भेजिए
}
nosign = { $sign ->
    [movement] कोई हलचल नहीं हुई
   *[door] कोई दरवाज़ा नहीं खुला
}
attime = { $timed ->
    [1] { $at }{" "}
   *[0] {""}
}
sincetime = { $timed ->
    [1] { $since } से
   *[0] एक घंटे से ज़्यादा से
}

## Words

word-and = { $first } और { $last }
word-more = { $count } अन्य
word-stop = ।
word-you = आप
word-operator = सर्वर संचालक
word-emergency-number = आपातकालीन नंबर
word-simulated = { $text } (यह सिम्युलेशन है।)
word-degrees = { $celsius } °C ({ $fahrenheit } °F)

time-clock = { $part ->
    [morning] सुबह
    [afternoon] दोपहर
    [evening] शाम
   *[other] रात
} { $digits } बजे
time-hers = { un }के समय से { $time }
time-on = { $day } { $time }
time-today = आज
time-tomorrow = कल
time-yesterday = कल
weekday = { $weekday ->
    [1] सोमवार
    [2] मंगलवार
    [3] बुधवार
    [4] गुरुवार
    [5] शुक्रवार
    [6] शनिवार
   *[7] रविवार
}
time-weekday = { weekday } को
month = { $month ->
    [1] जनवरी
    [2] फ़रवरी
    [3] मार्च
    [4] अप्रैल
    [5] मई
    [6] जून
    [7] जुलाई
    [8] अगस्त
    [9] सितंबर
    [10] अक्टूबर
    [11] नवंबर
   *[12] दिसंबर
}
time-date = { $day } { month } को
time-minutes = { $count ->
    [30] आधे घंटे
   *[other] { $count } मिनट
}
time-hours = { $count ->
    [1] एक घंटे
   *[other] { $count } घंटे
}
time-hours-and-a-half = { $count ->
    [1] डेढ़ घंटे
    [2] ढाई घंटे
   *[other] साढ़े { $count } घंटे
}
time-times = { $count ->
    [0] एक बार भी नहीं
   *[other] { $count } बार
}

place-bedroom = सोने के कमरे में
place-bathroom = बाथरूम में
place-kitchen = रसोई में
place-living = बैठक में
place-dining = खाने के कमरे में
place-hall = गलियारे में
place-office = काम के कमरे में
place-front_door = मुख्य दरवाज़े पर
place-back_door = पिछले दरवाज़े पर
place-other = किसी और कमरे में
place-home = { un }के इस्तेमाल के एक कमरे में
spot-bathroom = बाथरूम में
spot-bed = बिस्तर पर
spot-chair = अपनी कुर्सी पर

channel-call = फ़ोन से
channel-sms = एसएमएस से
channel-ntfy = फ़ोन की सूचना से
channel-email = ईमेल से
channel-webhook = वेबहुक से
channel-echo = एको से
channel-satellite = स्पीकर से
channel-speaker = साधारण स्पीकर से
channel-app = Home Assistant के फ़ोन ऐप से
channel-telegram = Telegram पर
channel-simulated = सिम्युलेटेड फ़ोन से
channel-ending = { $way } (अंत में { $ending })

level-essentials = सिर्फ़ कुशलता और अलर्ट
level-rhythm = { un }की दिनचर्या के समय, कमरों के बिना
level-rooms = { un }की दिनचर्या के समय और कमरे

## Reasons

reason-still = { $since } से { nosign }।
reason-still-room = { $since } से { nosign }। आख़िरी हलचल { $place } थी।
reason-still-plain = सामान्य से ज़्यादा देर से { un }की कोई आहट नहीं मिली।
reason-out-of-bed = { ve } रात में { $left } उठ{ en } और फिर नहीं लेट{ en }। { $since } से कोई हलचल नहीं हुई।
reason-out-of-bed-room = { ve } { $left } से बिस्तर पर नहीं हैं। आख़िरी हलचल { $since } { $place } थी।
reason-mat-alone = मैट के हिसाब से { ve } { $left } से बिस्तर पर नहीं हैं। उसके बाद किसी और सेंसर को कुछ नहीं दिखा।
reason-up = { ve } रात में { $left } उठ{ en } और फिर नहीं लेट{ en }। उसके बाद हलचल एक ही जगह पर हुई है।
reason-up-room = { ve } { $left } से बिस्तर पर नहीं हैं। आख़िरी हलचल { $place } थी, और { ve } वहाँ से आगे नहीं { gaye } हैं।
reason-stay = { ve } { $since } से { $spot } हैं।
reason-stay-somewhere = { ve } { $since } से एक ही जगह पर हैं, जो सामान्य से ज़्यादा है।
reason-stay-plain = { ve } सामान्य से ज़्यादा देर से एक ही जगह पर हैं।
reason-stayed-in = लगता नहीं कि { ve } बाहर { gaye } हैं।
reason-out = { ve } { $since } बाहर { gaye } थ{ en } और लौटते नहीं दिख{ en }।
reason-out-plain = { ve } सामान्य से ज़्यादा देर से बाहर हैं।
reason-night-door = { $since } बाहर का दरवाज़ा खुला, और उसके बाद कोई हलचल नहीं हुई।
reason-night-door-plain = { ve } शायद रात में बाहर { gaye } हैं, और तब से नहीं दिख{ en }।
reason-never-seen = { $since } देखरेख शुरू होने के बाद से { un }की कोई आहट नहीं मिली।
reason-unwatched = इस बीच कुछ समय, { $until } तक, घर की देखरेख नहीं हो रही थी।
reason-unwatched-plain = इस बीच कुछ समय घर की देखरेख नहीं हो रही थी।
reason-partly-unseen = एक सेंसर काम नहीं कर रहा, इसलिए घर का एक हिस्सा दिख नहीं रहा।
reason-visited = मेहमान के रहते, { $until } तक की हलचल नहीं गिनी गई।
reason-not-back = { un }को { $by } तक लौट आना था, और किसी सेंसर ने लौटते नहीं देखा।
reason-not-back-plain = { un }को सोचे हुए समय से ज़्यादा देर हो गई है।
reason-kept-to-bed = आज { ve } उठकर चल{ e }-फिर{ e } नहीं हैं, जबकि आम तौर पर अब तक उठ जात{ e } हैं।
reason-kept-to-bed-rooms = आज { ve } सोने के कमरे और बाथरूम तक ही रह{ e } हैं, जबकि आम तौर पर अब तक उठ जात{ e } हैं।
reason-stirred = { $at } थोड़ी हलचल हुई, पर उसी जगह पर।
reason-unwell = { $at } { unhonne } कहा था कि तबीयत ठीक नहीं है।
reason-unwell-plain = { unhonne } कहा था कि तबीयत ठीक नहीं है।
reason-help = { unhonne } मदद माँगी है।
reason-help-again = { unhonne } फिर से मदद माँगी है।
reason-sounded-wrong = { unhonne } कुछ ऐसा कहा जिससे लगा कि शायद मदद चाहिए।
reason-fell = { unhonne } कहा कि { ve } गिर { gaye } हैं।
reason-words = { unhonne } कहा: "{ $words }"।
reason-raised-by = { $by } को { un }की चिंता है और उन्होंने मदद माँगी है।
reason-no-answer = { un }से { $asks } बार पूछा गया, पर जवाब नहीं मिला।
reason-not-understood = { un }से पूछा गया, पर जवाब समझ में नहीं आया।
reason-not-reached = पूछने के लिए { un }से संपर्क नहीं हो सका।
reason-button = { attime }{ ji }का मदद वाला बटन दबाया गया।
reason-fall = { attime }एक सेंसर ने गिरने की आशंका बताई।
reason-smoke = { attime }धुएँ का अलार्म बजा।
reason-gas = { attime }गैस का अलार्म बजा।
reason-carbon-monoxide = { attime }कार्बन मोनोऑक्साइड का अलार्म बजा।
reason-where = वह { $place } है।
reason-which = उसका नाम { $sensor } है।
reason-still-sounding = पाँच मिनट बाद भी वह बज रहा था।
reason-said-fine = { unhonne } कहा है कि { ve } ठीक हैं, पर धुएँ या गैस से समझ पर असर पड़ सकता है।
reason-cold = { $place } तापमान { sincetime } { $degrees } से कम है।
reason-hot = { $place } तापमान { sincetime } { $degrees } से ज़्यादा है।

rule-stillness = इस समय { ve } { $span } से ज़्यादा शांत कम ही रहत{ e } हैं।
rule-cautious = जब तक { un }की दिनचर्या पता नहीं, { $span } के बाद पूछ लेना ठीक है।
rule-ceiling = यह { $span } से ज़्यादा है।
rule-night_bathroom = रात में { ve } हमेशा बिस्तर पर लौटत{ e } दिखत{ e } हैं।
rule-night_door = { ve } आम तौर पर रात में बाहर नहीं जात{ en }।
rule-in-bed = आम तौर पर { ve } इतनी देर शांत नहीं लेट{ e } रहत{ en }।
rule-resting = आम तौर पर { ve } इतनी देर आराम नहीं करत{ en }।
rule-off-mats = { ve } अपनी आराम की जगह पर नहीं हैं, और कहीं और { $span } से ज़्यादा शांत कम ही रहत{ e } हैं।

marker-waking = उठना
marker-kitchen = रसोई में पहली बार
marker-going_out = बाहर जाना
marker-night_trips = रात में उठना
marker-longest_stillness = सबसे लंबा आराम
marker-last_movement = सोने जाना
marker-activity = चलने-फिरने का समय

seen-waking = { ve } { $seen } उठ{ en }।
seen-kitchen = { ve } { $seen } रसोई में पहुँच{ en }।
seen-going_out = { ve } पहली बार { $seen } बाहर निकल{ en }।
seen-night_trips = { ve } रात में { $seen } उठ{ en }।
seen-longest_stillness = लगातार { $seen } तक कोई हलचल नहीं हुई।
seen-last_movement = { ve } { $seen } लेट{ en }।
seen-activity = { ve } कुल { $seen } चल{ e }-फिर{ en }।
late-waking = { $seen } तक { ve } नहीं उठ{ e } हैं।
late-kitchen = { $seen } तक { ve } रसोई में नहीं { gaye } हैं।
late-going_out = { $seen } तक { ve } बाहर नहीं { gaye } हैं।
missed-waking = { $seen } तक उठने का कोई संकेत नहीं था।
missed-kitchen = { $seen } तक रसोई में जाने का कोई संकेत नहीं था।
missed-going_out = { $seen } तक बाहर जाने का कोई संकेत नहीं था।
usual-waking = आम तौर पर { ve } { $usual } उठत{ e } हैं, { $varies } आगे-पीछे।
usual-kitchen = आम तौर पर { ve } { $usual } वहाँ होत{ e } हैं, { $varies } आगे-पीछे।
usual-going_out = आम तौर पर { ve } { $usual } बाहर जात{ e } हैं, { $varies } आगे-पीछे।
usual-night_trips = आम तौर पर { ve } ज़्यादा से ज़्यादा { $usual } उठत{ e } हैं।
usual-longest_stillness = आम तौर पर सबसे लंबा आराम { $usual } का होता है, { $varies } कम-ज़्यादा।
usual-last_movement = आम तौर पर { ve } { $usual } लेटत{ e } हैं, { $varies } आगे-पीछे।
usual-activity = आम तौर पर यह { $usual } होता है, { $varies } कम-ज़्यादा।
drift-going_out = आजकल { ve } हफ़्ते में लगभग { $lately } दिन बाहर जात{ e } हैं, पहले यह { $before } दिन था।
drift-night_trips = आजकल { ve } रात में लगभग { $lately } बार उठत{ e } हैं, पहले यह { $before } बार था।
drift-other = { $label }: आजकल लगभग { $lately }, पहले { $before }।

## Asking her

title-check-in = पोर्चलाइट: क्या आप ठीक हैं?
ask-hello = नमस्ते { $name } जी, मैं पोर्चलाइट हूँ।
ask-again = { $name } जी, मैं पोर्चलाइट, फिर से पूछ रही हूँ।
ask-how = आपकी तबीयत कैसी है?
ask-yes-or-no = माफ़ कीजिए, मैं समझी नहीं। क्या आप ठीक हैं? हाँ या नहीं कहिए।
ask-need-help = क्या मैं मदद बुलाऊँ? कृपया हाँ या नहीं कहिए। कुछ मिनट में जवाब न मिला तो मैं किसी से आपका हाल देखने को कहूँगी।
ask-all-right = क्या आप ठीक हैं? हाँ या नहीं कहिए। दो मिनट में जवाब न मिला तो मैं मदद बुलाऊँगी।
ask-offer = क्या मैं { $family } को बता दूँ कि आपकी तबीयत ठीक नहीं है?
ask-offer-nobody = आपके लोगों में अभी कोई नहीं जिसे बताया जा सके। तबीयत बिगड़े तो { $number } पर फ़ोन कीजिए। ठीक है?
ask-suspend-doses = क्या तब तक दवाओं की याद दिलाना भी रोक दूँ?
escape-smoke = आग लगी हो तो अभी बाहर निकलिए, और { $number } पर फ़ोन कीजिए।
escape-gas = अभी बाहर खुली हवा में निकलिए। कोई स्विच मत छुइए, आग मत जलाइए। बाहर से { $number } पर फ़ोन कीजिए।
escape-fumes = अभी बाहर खुली हवा में निकलिए, और बाहर ही रहिए। बाहर से { $number } पर फ़ोन कीजिए।
escape-others = अंदर जो भी हो खुली हवा में निकले, और कोई अंदर न जाए। { un }के सुरक्षित होने का पक्का पता न हो तो अभी { $number } पर फ़ोन कीजिए।
how-fine = ठीक हों तो 1 और मदद चाहिए तो 2 { press }{ $by ->
    [call] , या अपने शब्दों में बताइए।
   *[sms] ।
}
how-offer = हाँ के लिए 3 और नहीं के लिए 4 { press }।
how-echo = जवाब देने के लिए एलेक्सा से कहिए कि पोर्चलाइट को आपका हाल बता दे।
how-elsewhere = इस ज़रिए से आपका जवाब मुझ तक नहीं पहुँच सकता। कृपया { $ways } जवाब दीजिए।
how-no-answer = इस ज़रिए से आपका जवाब मुझ तक नहीं पहुँच सकता। ठीक हों तो परिवार को ख़ुद बता दीजिए। मदद चाहिए तो { $number } पर फ़ोन कीजिए।
how-no-taking = इस संदेश का जवाब नहीं दिया जा सकता, इसलिए बाकी लोगों को भी अलर्ट जा सकता है।
how-no-confirming = इस संदेश का जवाब नहीं दिया जा सकता।
how-put-through = { $name } जी से बात करने के लिए 3 दबाइए।
how-take = ज़िम्मा लेने के लिए 1, या बात हो गई हो तो 2 { press }।
how-drill = पुष्टि के लिए 1 { press }।
how-key = "{ $label }" के लिए { $key } { press }।
button-fine = मैं ठीक हूँ
button-unwell = तबीयत ठीक नहीं
button-help = मुझे मदद चाहिए
button-tell = हाँ, बता दो
button-do-not-tell = नहीं, मत बताओ
button-take = ज़िम्मा मेरा
button-reached = बात हो गई
button-drill = मिल गया
button-resume = देखरेख फिर शुरू करो
button-she-is-home = वे घर आ { gaye } हैं
button-someone-else = कोई और है
button-keep-data = मिटाना रद्द करो
button-allow = हाँ, मंज़ूर है
button-do-not-allow = नहीं, मंज़ूर नहीं
button-day = आज का दिन सुनना
button-log-medicine = दवा दर्ज करना
button-how-is-she = वे कैस{ e } हैं?
button-false-alarm = अलर्ट बेवजह था
button-helped = मदद मिल गई
button-hospital = अस्पताल जाना पड़ा
button-pause-for-hospital = घर लौटने तक रोको
button-keep-channels = बदलाव रहने दो
button-refuse-channels = बदलाव वापस लो
button-thanks = धन्यवाद भेजो
button-ring-me = मुझे फ़ोन करो
call-closing = धन्यवाद।
call-closing-question = धन्यवाद। अगर आपने मदद माँगी है, तो मैं अभी बुलाती हूँ। कुछ और पूछना हुआ, तो फिर फ़ोन करूँगी।
call-who = मैं पोर्चलाइट हूँ। आप कौन बोल रहे हैं?
call-listening = मैं सुन रही हूँ।
call-putting-through = मैं आपकी कॉल { $name } जी से जोड़ रही हूँ। बाकी लोगों को बताया जा रहा है कि ज़िम्मा आपने लिया है।
call-after-put-through = बात हो गई हो और सब ठीक हो तो 2, या फिर कोशिश करने के लिए 3 दबाइए। बात न हो पाए तो { $number } पर फ़ोन कीजिए।
response-glad = धन्यवाद, सुनकर अच्छा लगा। किसी को नहीं बताया जाएगा कि मैंने पूछा था।
response-smoke = अगर { $at } भी अलार्म बज रहा होगा, तो मैं फिर भी आपके लोगों को ख़बर करूँगी।
response-stands = धन्यवाद। मैंने यह लिख लिया है, पर यह अलर्ट मैं रद्द नहीं कर सकती।
response-better = मैं { $family } को बता रही हूँ कि अब आपकी तबीयत ठीक है।
response-glad-unasked = यह सुनकर अच्छा लगा।
response-all-clear = धन्यवाद, सुनकर अच्छा लगा। जिन्हें अलर्ट गया था, उन सबको बता रही हूँ कि आप ठीक हैं।
response-sorry = यह सुनकर दुख हुआ।
response-told = मैं { $family } को बता रही हूँ।
response-private = मैं किसी को नहीं बताऊँगी कि आपकी तबीयत ठीक नहीं है।
response-follow-up = { $at } फिर पूछूँगी। उससे पहले मदद चाहिए तो बस कह दीजिए।
response-no-follow-up = मैं फिर से नहीं पूछ पाऊँगी, क्योंकि { $at } सब कुछ मिट जाएगा। ऐसा न चाहें तो कहिए: मिटाना रद्द करो।
response-no-more = अब इस बारे में फिर नहीं पूछूँगी।
response-unclear = माफ़ कीजिए, मैं अब भी नहीं समझी। अगर आपके ठीक होने की ख़बर नहीं मिली, तो मैं किसी से आपका हाल लेने को कहूँगी।
response-nothing = मैं समझी नहीं। आप कह सकत{ e } हैं कि आप ठीक हैं, तबीयत ख़राब है, या मदद चाहिए।
response-nothing-done = इसमें मैं कुछ नहीं कर सकती, और मैंने किसी को नहीं बताया।
help-contacting = मैं अभी { $first } से संपर्क कर रही हूँ।
help-contacting-then = मैं अभी { $first } से संपर्क कर रही हूँ, और जवाब न मिला तो { $rest } से।
help-reached = मेरा संदेश { $reached } तक पहुँच गया है।
help-not-reached = मैं किसी तक नहीं पहुँच सकी। अभी मदद चाहिए तो { $number } पर फ़ोन कीजिए। मैंने { $tried } को संदेश भेजा है, और कोशिश करती रहूँगी।
help-stands = आपकी मदद की पुकार अभी कायम है। उसे रद्द करने के लिए कहिए: मैं ठीक हूँ।
help-alert-stands = अलर्ट अभी कायम है। उसे रद्द करने के लिए कहिए: मैं ठीक हूँ।
help-how = मदद चाहिए तो कहिए: मदद बुलाओ।
help-emergency = आपात स्थिति हो तो { $number } पर फ़ोन कीजिए।
help-nobody = मेरे पास संपर्क करने के लिए कोई नहीं है। अभी मदद चाहिए तो { $number } पर फ़ोन कीजिए।
outcome-fine = आपने कहा कि आप ठीक हैं।
outcome-unwell_and_told = आपकी तबीयत ठीक नहीं थी, और परिवार को बताया गया।
outcome-private = आपकी तबीयत ठीक नहीं थी, और किसी को नहीं बताया गया।
outcome-withdrawn = सवाल वापस ले लिया गया।
outcome-escalated = आपके लोगों को अलर्ट भेजा गया।

## Alerts

title-alert = कृपया { $name } जी का हाल लीजिए
title-urgent = ज़रूरी: { $name } जी को मदद की ज़रूरत हो सकती है
title-nobody = पोर्चलाइट किसी तक नहीं पहुँच सकी
title-alarm = पोर्चलाइट: अलार्म बज रहा है
title-drill = पोर्चलाइट की जाँच
title-news = { $who ->
    [you] पोर्चलाइट
   *[other] पोर्चलाइट: { $name } जी
}
alert-check = कृपया { $name } जी का हाल लीजिए।
alert-urgent = ज़रूरी: { $name } जी को अभी मदद की ज़रूरत हो सकती है।
alert-moved = उसके बाद घर में हलचल हुई है।
alert-no-way-back = { un }का जवाब अभी मुझ तक नहीं पहुँच सकता, इसलिए हो सकता है { unhonne } जवाब देने की कोशिश की हो।
alert-again = अभी तक किसी ने इसका ज़िम्मा नहीं लिया।
alert-untaken = अभी तक किसी ने ज़िम्मा नहीं लिया।
alert-lapsed = { $by } ने ज़िम्मा लिया था, पर यह नहीं बताया कि बात हुई या नहीं।
alert-lapsed-own = आपने ज़िम्मा लिया था। क्या उनसे बात हुई?
alert-emergency = अगर संपर्क न हो, या चोट लगी हो, तो { $number } पर फ़ोन कीजिए।
alert-address = पता है: { $address }।
alert-entry = अंदर जाने के लिए: { $note }
ended-fine = सब ठीक है: { ji }ने कहा है कि { ve } ठीक हैं।
ended-reached = { $by } की { ji }से बात हो गई है, और अलर्ट बंद हुआ।
ended-lapsed = { ji }के अलर्ट का दो दिन तक किसी ने जवाब नहीं दिया, इसलिए वह बंद हो गया। इसका मतलब यह नहीं कि { ve } ठीक हैं।
ended-false_alarm = सब ठीक है: { $by } के अनुसार { ji }का अलर्ट बेवजह था।
ended-helped = अलर्ट बंद हुआ। { $by } के अनुसार { ji }को मदद चाहिए थी, और मदद मिल गई है।
ended-hospital = अलर्ट बंद हुआ। { $by } के अनुसार { ji }को अस्पताल ले जाया गया है।
alert-note = { $by } ने लिखा: "{ $words }"।
ask-what-happened = क्या हुआ था: अलर्ट बेवजह था, मदद मिल गई, या अस्पताल जाना पड़ा?
answer-no-outcome = कुछ नहीं बदला। क्या हुआ था, यह आप अलर्ट वाले पन्ने पर बता सकते हैं।
hospital-ask = क्या उनके घर लौटने तक देखरेख और दवा की याद रोक दूँ? तब तक ये चलती रहेंगी।
hospital-asked = परिवार से देखरेख रोकने को कहा गया है।
card-link = { un }का आपातकालीन कार्ड यहाँ है:
card-on-page = { ji }का आपातकालीन कार्ड पोर्चलाइट में है।
card-words = { ji }का आपातकालीन कार्ड: { $words }।
card-none = { ji }के आपातकालीन कार्ड पर अभी कुछ नहीं लिखा है।
card-readers = आपातकालीन कार्ड { $names } के साथ साझा है, और ज़रूरी अलर्ट के साथ जाता है: लिंक के रूप में या, जहाँ लिंक न खुले, संदेश में ही।
card-nobody = आपातकालीन कार्ड किसी के साथ साझा नहीं है।
alerts-none = अब तक कोई अलर्ट नहीं हुआ।
alerts-last = कोई अलर्ट खुला नहीं है। पिछला { $when } हुआ था।
alerts-open = { $when } से एक अलर्ट खुला है।
answer-choose = { $who ->
    [you] आपका जवाब क्या है?
   *[other] { $name } जी के बारे में आपका जवाब क्या है?
}
answer-drill = धन्यवाद। { ji }के घर की जाँच का संदेश आप तक पहुँच गया।
answer-which = मैं समझी नहीं। 1 का मतलब है कि आप { $name } जी के अलर्ट का ज़िम्मा ले रहे हैं, और 2 का कि उनसे बात हो गई।
answer-which-home = आपका मतलब किस घर से है? अभी कुछ नहीं किया गया। { $choices } लिखकर भेजिए।
answer-over = वह { ji }के घर का पिछला सवाल था और अब ख़त्म हो चुका है, इसलिए कुछ नहीं बदला।
answer-waited = आपका भेजा संदेश रास्ते में अटक गया था और शायद अब लागू न हो, इसलिए मैंने उस पर कुछ नहीं किया। अब भी लागू हो तो फिर भेज दीजिए।
answer-lapsed = वह संदेश जवाब देने के लिए बहुत पुराना है, इसलिए कुछ नहीं बदला।
answer-only-typed = मैं सिर्फ़ लिखे हुए शब्द पढ़ सकती हूँ, इसलिए नहीं जानती कि उसमें क्या था। कृपया लिखिए, या नीचे के बटन दबाइए।
answer-alert-over = वह अलर्ट बंद हो चुका है। { $name } जी के लिए कोई अलर्ट खुला नहीं है।
answer-new-alert = वह अलर्ट बंद हो चुका है, और { $name } जी के लिए एक नया अलर्ट है।
answer-other-alert = उस अलर्ट का ज़िम्मा नहीं लिया जा सकता, पर { $name } जी के लिए एक अलर्ट खुला है।

## Notices

notice-alerted = आपका जवाब नहीं मिला, इसलिए मैं किसी से आपका हाल लेने को कह रही हूँ।
notice-alerted-anyway = मैं किसी से आपका हाल लेने को कह रही हूँ।
notice-alerted-help = मैंने आपकी मदद की पुकार आगे भेज दी है।
notice-alerted-raised = आपके किसी अपने को आपकी चिंता है।
notice-say-fine = सब ठीक हो तो मैं उन्हें ख़बर कर दूँगी, बस कहिए: मैं ठीक हूँ।
notice-say-fine-later = अलार्म रुकने पर सब ठीक हो तो मैं उन्हें ख़बर कर दूँगी, बस कहिए: मैं ठीक हूँ।
notice-acknowledged = { $by } ने { ji }का हाल लेने का ज़िम्मा लिया है।
notice-moving = { ji }के घर में फिर हलचल है। यह कोई और भी हो सकता है, इसलिए बात होने तक अलर्ट खुला रहेगा।
notice-unwell = { $name } जी की तबीयत ठीक नहीं है और उन्होंने आपको बताने को कहा है। उन्होंने तुरंत मदद नहीं माँगी। आपका फ़ोन उन्हें अच्छा लगेगा।
notice-unwell-unsent = { $member } तक मेरा संदेश नहीं पहुँचा कि आपकी तबीयत ठीक नहीं है। कृपया उन्हें ख़ुद फ़ोन कीजिए।
notice-better = { $name } जी ने बताया है कि अब तबीयत ठीक है।
notice-blind = { $since } से पोर्चलाइट { ji }का घर नहीं देख पा रही। { $cause } { un }का हाल पता नहीं है।
notice-blind-plain = पोर्चलाइट { ji }का घर नहीं देख पा रही। { $cause } { un }का हाल पता नहीं है।
notice-seeing = पोर्चलाइट { ji }का घर फिर से देख पा रही है।
missed-days = { $count } दिन
notice-unwatched = पोर्चलाइट लगभग { $length } बंद रही, { $since } से { $until } तक। उस दौरान वह { ji }के घर की देखरेख नहीं कर सकी, न याद दिला सकी, न मदद की पुकार पहुँचा सकी। अब वह फिर चालू है।
status-missed = { $since } से { $until } तक के समय का पोर्चलाइट को कुछ पता नहीं है।
notice-lost = पोर्चलाइट को अपने रिकॉर्ड की एक पुरानी प्रति पर लौटना पड़ा। { $since } से { $until } तक का रिकॉर्ड खो गया है। अब वह फिर चालू है। उस दौरान जो बदला गया हो, कृपया उसे जाँच लें।
lost-doses = उस दौरान की खुराकों का पता नहीं है: हो सकता है वे ली जा चुकी हों, इसलिए उनकी याद नहीं दिलाई जाएगी।
upkeep-disk_low = जिस मशीन पर पोर्चलाइट चलती है, उसमें जगह कम हो रही है। वह भर गई तो पोर्चलाइट { ji }के घर की देखरेख नहीं कर सकेगी।
upkeep-disk_full = जिस मशीन पर पोर्चलाइट चलती है, उसकी जगह भर गई है, इसलिए वह { ji }के घर की देखरेख नहीं कर रही। मदद की पुकार अभी भी पहुँचती है।
upkeep-backups = पोर्चलाइट एक दिन से बैकअप नहीं बना पा रही। देखरेख जारी है।
upkeep-copies = पोर्चलाइट एक दिन से अपने बैकअप मशीन के बाहर नहीं भेज पा रही। देखरेख जारी है।
upkeep-clock = जिस मशीन पर पोर्चलाइट चलती है, उसे सही समय पता नहीं है, इसलिए याद दिलाने और पूछने में देर हो सकती है। शायद उसका इंटरनेट बंद है।
upkeep-how = जिसने इसे लगाया है, वह इसके “हालत” पन्ने पर देख सकता है कि क्या करना है।
notice-blind-guess = शायद बिजली या इंटरनेट बंद है।
notice-cut-off = { ji }के घर के कुछ सेंसर सुनाई नहीं दे रहे।
sensor-cut-off = सुनाई नहीं दे रहा, क्योंकि उसका कनेक्शन बंद है
sensor-ask = कौन-सा सेंसर कहाँ है, यह आपसे साझा नहीं है। { $names } इसे देख सकते हैं और सेंसर सेट कर सकते हैं।
link-new = जुड़ रहा है।
link-working = जुड़ा हुआ है। मिले डिवाइस: { $count }।
broker-silent = MQTT ब्रोकर चल रहा है, पर उस पर ब्रिज सुनाई नहीं दे रहा।
broker-unreachable = MQTT ब्रोकर से संपर्क नहीं हो पा रहा।
broker-refused = MQTT ब्रोकर इस सर्वर का नाम या पासवर्ड नहीं मान रहा।
broker-not_allowed = इस सर्वर में कोई MQTT ब्रोकर सेट नहीं है।
assistant-silent = Home Assistant चालू हो रहा है।
assistant-unreachable = Home Assistant से संपर्क नहीं हो पा रहा।
assistant-refused = Home Assistant अब पोर्चलाइट का साइन-इन नहीं मानता। सेंसर वाले पन्ने पर उसे फिर जोड़िए।
assistant-not_allowed = इस सर्वर को अब Home Assistant से संपर्क की अनुमति नहीं है।
missing-sensors = अभी कोई सेंसर देखरेख नहीं कर रहा।
missing-circle = अभी अलर्ट पाने वाला कोई नहीं है।
missing-service = { $names } तक पहुँचने का एक तरीक़ा अब नहीं चलता, क्योंकि उसकी सेवा बंद कर दी गई है या हटा दी गई है।
missing-answer = { ji }से पूछा जा सकता है, पर जवाब वापस नहीं आ सकता। { $cause } स्क्रीन, फ़ोन या वॉइस सैटेलाइट जोड़िए।
missing-member-answer = { $member } को अलर्ट जा सकता है, पर जवाब वापस नहीं आ सकता। { $cause }
missing-loud-way = हर अलर्ट Telegram से जाता है, जो किसी को नींद से जगा देगा, इसका भरोसा नहीं है। किसी के लिए फ़ोन कॉल या ntfy भी जोड़िए।
way-interrupted = { $way } दिए गए जवाब अभी लाए नहीं जा पा रहे।
way-refused = सेवा फ़ोन को { $way } जवाब नहीं देने देती।
way-needs_address = { $way } जवाब के लिए सार्वजनिक पता चाहिए, जो इस सर्वर के पास नहीं है।
way-one_way = { $way } आए संदेश का जवाब नहीं दिया जा सकता।
missing-second-way = हर अलर्ट Home Assistant से जाता है, इसलिए वह बंद हुआ तो किसी को पता नहीं चलेगा। किसी के लिए दूसरा तरीक़ा जोड़िए, जैसे ntfy।
missing-drill = अभी किसी अभ्यास से पक्का नहीं हुआ कि संदेश { $names } तक पहुँचते हैं।
missing-details = ज़रूरी अलर्ट के लिए पता और आपातकालीन नंबर चाहिए।
missing-button = मदद का बटन नहीं है, इसलिए गिरने का पता चलने में घंटों लग सकते हैं।
notice-new-password = किसी ने आपके पोर्चलाइट साइन-इन का नया पासवर्ड माँगा है। अगर वह आप थे, तो एक घंटे के भीतर यह लिंक खोलिए। नहीं तो कुछ मत कीजिए।
notice-password-changed = आपके पोर्चलाइट साइन-इन का पासवर्ड बदल दिया गया है। अगर वह आप नहीं थे, तो परिवार को बताइए।
notice-invites-ended = { ji }ने अपने घर की ज़िम्मेदारी ले ली है, इसलिए { $names } का न्योता अब नहीं चलेगा। दायरे वाले पन्ने से नया न्योता दिया जा सकता है।
notice-invites-withdrawn = { $names } का न्योता अब नहीं चलेगा, क्योंकि उसे देने वाले के पास अब घर की ज़िम्मेदारी नहीं है। दायरे वाले पन्ने से नया न्योता दिया जा सकता है।
notice-sensor = { ji }के घर में { $sensor } { $trouble }। कृपया इसे दिखवा लीजिए।
notice-hazard = { ji }के घर में { $sensor } { $trouble }
notice-still-sounding = पर अलार्म अब भी बज रहा है।
notice-cold = हो सके तो घर गरम कर लीजिए। दो घंटे और ठंड रही तो मैं आपके परिवार को बता दूँगी।
notice-hot = हो सके तो घर ठंडा कर लीजिए। दो घंटे और गर्मी रही तो मैं आपके परिवार को बता दूँगी।
notice-climate-family = { $name } जी को बताया गया था, पर कुछ बदला नहीं। फ़ोन करने से मदद मिल सकती है।
notice-in-test = { $by } की ओर से { $sensor } जाँचा जा रहा है। ज़्यादा से ज़्यादा { $until } तक उससे अलर्ट नहीं जाएगा। मदद चाहिए तो कहिए: मदद बुलाओ।
notice-tested = { $sensor } जाँच में ठीक निकला: पोर्चलाइट ने उसे सुना।
notice-untested = { $sensor } जाँच में सुनाई नहीं दिया। अगर उसे चलाया गया था, तो अगली जाँच सफल होने तक उस पर भरोसा न करें।
notice-channel = { $member } को { $channel } भेजे संदेश बार-बार नहीं पहुँच रहे। कृपया इसकी सेटिंग देखिए।
notice-paused = { $by } ने { ji }के घर की देखरेख { $until } तक रोक दी है। तब तक कुछ गड़बड़ हुई तो पोर्चलाइट को पता नहीं चलेगा।
notice-paused-own = { $by } ने अपने घर की देखरेख { $until } तक रोक दी है। तब तक कुछ गड़बड़ हुई तो पोर्चलाइट को पता नहीं चलेगा।
notice-paused-doses = उनके बाहर रहने तक आपको दर्ज न हुई दवाओं की ख़बर नहीं भेजी जाएगी।
notice-paused-alarms = मदद वाले बटन और अलार्म फिर भी काम करेंगे।
notice-resumed = पोर्चलाइट फिर से { ji }के घर की देखरेख कर रही है।
resumed-empty = घर में कोई नहीं दिखता। अगर अब भी बाहर हैं तो देखरेख फिर रोक दीजिए, नहीं तो खाली घर से अलर्ट जाएगा।
notice-left-again = { ji }के घर में जो आया था वह फिर बाहर चला गया, इसलिए देखरेख रुकी रहेगी।
still-open-ended = देखरेख और दवा की याद अब भी रुकी हैं। अगर { ve } घर पर हैं तो इसे फिर शुरू कीजिए।
alert-said-hospital = पहले { $by } ने बताया था कि उन्हें अस्पताल ले जाया गया है। अगर वे अब भी वहीं हैं, तो परिवार देखरेख रोक सकता है।
done-outcome-earlier = यह पिछले अलर्ट के लिए दर्ज हुआ। लेकिन { $name } जी के लिए एक नया अलर्ट खुला है।
done-back-in = वापसी पर स्वागत है। आपके बताए समय पर अब मैं हालचाल नहीं पूछूँगी।
visit-unclear = दरवाज़े के अनुसार: आना { $arrived }, और जाना { $left } या देर से देर { $later }।
notice-back = घर में कोई आया है। अगर यह आप हैं, तो आपका स्वागत है। देखरेख { $at } फिर शुरू होगी। अभी शुरू करने के लिए कहिए: देखरेख फिर शुरू करो।
notice-is-she-home = देखरेख रुकी है और { ji }के घर में कोई आया है। क्या वे घर आ { gaye } हैं? अगर आपने नहीं बताया कि यह कोई और है, तो देखरेख { $at } फिर शुरू होगी।
notice-drift = { ji }की दिनचर्या में धीमा बदलाव दिखा है। यह आपात स्थिति नहीं है।
notice-sudden = { ji }की रातों में एक बदलाव दिखा है। यह आपात स्थिति नहीं है।
sudden-call = { un }को भी बताया गया है। फ़ोन करना अच्छा रहेगा।
sudden-own = आमतौर पर ऐसा नहीं होता। तबीयत ठीक न हो तो मुझे बताइए।
sudden-told = आपकी अनुमति के अनुसार मैं { $names } को यह बदलाव बता रही हूँ।
found-trips = { $nights } रातों में { ve } हर रात लगभग { $lately } बार उठ{ en }, पिछले हफ़्तों में यह { $before } बार था।
found-out = दरवाज़े के अनुसार { ve } { $at } लगभग { $minutes } मिनट के लिए बाहर { gaye }।
found-door = बाहर का एक दरवाज़ा { $at } से रात में कई घंटे खुला रहा।
notice-door-open = आपका { $door ->
    [back_door] पिछला
   *[other] मुख्य
} दरवाज़ा { $since } से खुला है। खुला न रखना हो तो बंद कर दीजिए।
notice-open-ended = { $by } ने { ji }के घर की देखरेख अगली सूचना तक रोक दी है।
open-ended-how = { ji }के घर लौटने तक न हालचाल पूछा जाएगा, न दवा या कामों की याद दिलाई जाएगी। खाली घर में कोई आएगा तो मैं पूछूँगी कि कौन है।
notice-pause-ending = { ji }के घर की देखरेख { $until } फिर शुरू होगी। अगर तब भी घर खाली रहेगा तो रोक बढ़ा दीजिए।
notice-guests = { ji }के यहाँ { $until } तक मेहमान हैं। तब तक रात में दरवाज़े या हलचल के बारे में सुबह से पहले नहीं पूछा जाएगा, और कुछ सीखा नहीं जाएगा। मदद की पुकार और अलार्म पहले की तरह काम करेंगे।
notice-guests-gone = { ji }के यहाँ अब मेहमान नहीं हैं, और देखरेख पहले जैसी है।
notice-moved = { ji }का घर बदल गया है। दिनचर्या नए सिरे से सीखी जा रही है, और पुराना रिकॉर्ड रहेगा।
moved-address = अलर्ट में यह पता जाता है: { $address }।
moved-check = पता, अंदर आने का तरीक़ा, चाबी किसके पास है, और हर सेंसर का कमरा जाँच लीजिए।
notice-manager = पोर्चलाइट में { ji }के घर का प्रबंध { $member } के पास है।
manager-limits = इसमें दायरा, सेंसर, स्क्रीन और सेटिंग आते हैं, और सब कुछ लॉग में दर्ज होता है। किसी को ज़्यादा दिखाना या डेटा मिटाना सिर्फ़ { ji }के हाथ में है, और यह ज़िम्मा कभी भी वापस लिया जा सकता है।
notice-manager-ended = { ji }के घर का प्रबंध अब { $member } के पास नहीं है।
notice-added = { $by } ने { $member } को आपके दायरे में जोड़ा है। उन्हें सिर्फ़ कुशलता और अलर्ट दिखते हैं।
notice-new-channels = { $by } ने आप तक पहुँचने का नया तरीक़ा जोड़ा है: { $ways }। वह जिसके पास होगा, उसे आपके संदेश मिलेंगे और वह आपकी ओर से जवाब दे सकेगा। आप ऐसा नहीं चाहते तो इसे वापस ले सकते हैं।
notice-fewer-channels = { $by } ने आप तक पहुँचने का एक तरीक़ा हटाया है। आप ऐसा नहीं चाहते तो इसे वापस ले सकते हैं।
notice-channels-refused = { $name } जी ने उन तक पहुँचने के तरीक़े में आपका बदलाव वापस ले लिया है।
rota-away = { $member } { $until } तक बाहर हैं, और तब तक उनसे सबसे आख़िर में संपर्क होगा।
rota-duty = सोमवार { $monday } से शुरू हफ़्ते में { $member } की बारी है{ $every ->
    [0] {""}
    [1] , और उसके बाद हर हफ़्ते
   *[other] , और उसके बाद हर { $every } हफ़्ते में
}।
rota-usual = { $member } न बाहर हैं, न उनकी बारी है।
rota-order = अभी { ji }का अलर्ट इस क्रम में जाएगा: { $names }।
rota-all-away = सभी बाहर हैं, इसलिए हो सकता है कि मदद के लिए कोई पास न हो।
notice-note = { $by } ने { ji }के बारे में एक नोट साझा किया है: "{ $words }"।
notice-card = { $by } ने आपका आपातकालीन कार्ड बदला है।
notice-hello = { $by } का संदेश: "{ $words }"
notice-thanked = { $name } जी को आपका संदेश मिल गया, और उन्होंने धन्यवाद कहा है।
notice-drill = यह { ji }के घर के लिए पोर्चलाइट की जाँच है। सब ठीक है।
notice-drill-over = जाँच पूरी हुई।
notice-may-chat = { $by } आपके बारे में संदेशों के लिए Telegram इस्तेमाल करना चाहते हैं। Telegram चलाने वाली कंपनी उन्हें पढ़ सकती है। जितना आपने तय किया है, उससे ज़्यादा कोई नहीं देखेगा। क्या आपको मंज़ूर है?
notice-chats-allowed = { $name } जी ने Telegram की अनुमति दे दी है। अब आप उसे जोड़ सकते हैं।
notice-chats-refused = { $name } जी ने Telegram के लिए मना किया है।
notice-chat-ended = यह चैट अब { ji }के घर के लिए इस्तेमाल नहीं होती। यहाँ कोई अलर्ट नहीं आएगा, और यहाँ लिखा कुछ पढ़ा नहीं जाएगा।
notice-call-wanted = { $name } जी चाहत{ e } हैं कि आप समय मिलने पर फ़ोन करें। { unhonne } मदद नहीं माँगी है।
notice-call-unasked = { $member } को फ़ोन करने के लिए कहने वाला मेरा संदेश नहीं पहुँचा। कृपया अपने फ़ोन से कोशिश कीजिए।
chat-joined = { $name } जी के बारे में संदेश अब यहाँ आएँगे। नीचे के बटन दबाइए, या सवाल लिखिए। Telegram आपको नींद से जगा देगा, इसका भरोसा नहीं है, इसलिए रात के लिए फ़ोन कॉल या तेज़ सूचना भी रखिए।
chat-joined-own = नमस्ते { $name } जी, मैं पोर्चलाइट हूँ। आप नीचे के बटन से या लिखकर मुझे जवाब दे सकत{ e } हैं। Telegram आपको नींद से जगा देगा, इसका भरोसा नहीं है, इसलिए फ़ोन या स्पीकर भी रखिए।
notice-joined = { $member } अब आपके लोगों में शामिल हैं।
notice-joined-own = किसी ने आपके नाम से साइन इन किया है, और अब वही तय करेगा कि क्या साझा हो। अगर वह आप नहीं थ{ en }, तो परिवार को बताइए।
notice-new-sign-in = { ji }के घर में { $member } का साइन-इन बदल दिया गया है, और पुराना अब वहाँ नहीं चलेगा। अगर ऐसा नहीं होना था, तो दायरे वाले पन्ने पर इसे फिर बदला जा सकता है।
notice-key = { $by } ने दर्ज किया है कि { $member } के पास { ji }के घर की चाबी है। अलर्ट में चाबी वाले को अंदर जाने का तरीक़ा बताया जाता है।
notice-left = { $member } अब इन लोगों में शामिल नहीं हैं।
notice-unpaired = रसोई की एक स्क्रीन बंद हो गई है, क्योंकि उसे जोड़ने वाले अब दायरे में नहीं हैं या घर का प्रबंध नहीं सँभालते। ज़रूरत हो तो उसे फिर से जोड़िए।
notice-erasure = { $name } जी ने अपनी सारी जानकारी मिटाने को कहा है। देखरेख बंद है, और कुछ गड़बड़ हुई तो पोर्चलाइट को पता नहीं चलेगा।
notice-erasure-cancelled = मिटाना रद्द हो गया। { $watch ->
    [paused] { ji }के घर की देखरेख अब भी रुकी है।
   *[on] पोर्चलाइट फिर से { ji }के घर की देखरेख कर रही है।
}
notice-erased = पोर्चलाइट { ji }की सारी जानकारी हमेशा के लिए मिटा रही है, और अब घर की देखरेख नहीं करेगी।

## Views

status-usual = { ji }का दिन हमेशा जैसा लग रहा है।
status-different = { ji }का आज का दिन रोज़ से अलग है।
status-alert = { ji }के लिए एक अलर्ट खुला है।
status-alert-ended = पहले एक अलर्ट आया था।
status-away = { named } { $since } बाहर { gaye } हैं।
status-paused = { ji }के घर की देखरेख { $until } तक रुकी है, इसलिए { un }का हाल पता नहीं है।
status-open-ended = { ji }के घर लौटने तक देखरेख रुकी है, इसलिए पोर्चलाइट हाल नहीं बता सकती।
status-guests = { ji }के यहाँ { $until } तक मेहमान हैं, और सेंसर लोगों में फ़र्क़ नहीं कर सकते।
status-back-by = आपको { $at } तक अंदर लौटना है।
board-calm = जिन घरों में सब सामान्य दिखता है: { $total } में से { $count }।
board-unreadable = जो घर पढ़े नहीं जा सके, इसलिए उनका हाल पता नहीं: { $count }।
report-seen = { $days } दिनों में से सेंसरों ने { ji }के { $seen } दिन दिखाए।
report-trips = पहले महीने में { ve } हर रात लगभग { $first } बार उठ{ en }, और आख़िरी में { $last } बार।
report-counts = मिले बदलाव: { $findings }। घटनाएँ: { $incidents }।
report-where = महीने वाले पन्ने पर पूरी रिपोर्ट है, जिसे छापा जा सकता है।
report-alert = { $at } अलर्ट गया।
report-away = { $date } तक घर से बाहर, देखरेख और दवा की याद रुकी रही।
report-still-away = तब से घर से बाहर, देखरेख और दवा की याद रुकी है।
report-moved = घर बदला।
visit-times = दरवाज़े के अनुसार: आना { $arrived }, जाना { $left }, { $minutes } मिनट।
visit-arrived = दरवाज़े के अनुसार: आना { $arrived }, जाना नहीं दिखा।
visit-booked = तय था: { $plan }। { $times }
journal-shared = यह डायरी में है, और इसे { $names } पढ़ सकते हैं। इसकी ख़बर दिन में जाती है। इससे अलर्ट नहीं जाता, इसलिए अभी मदद चाहिए तो वह अलग से माँगिए।
status-stopped = देखरेख बंद है, क्योंकि { un }की जानकारी मिटाई जानी है।
status-no-sensors = { ji }के घर में अभी कोई सेंसर नहीं लगा, इसलिए { un }का हाल पता नहीं है।
status-blind = पोर्चलाइट अभी { ji }का घर नहीं देख पा रही, इसलिए { un }का हाल पता नहीं है।
status-not-seen = देखरेख शुरू होने के बाद से { named } नहीं दिख{ en }, इसलिए अभी { un }का हाल पता नहीं है।
status-hazard = { $at }: { $notice }
status-visitor = { ji }के पास कोई आया है, और सेंसर दोनों में फ़र्क़ नहीं कर सकते।
status-cannot-tell = अभी { ji }का हाल पता नहीं है।
status-cannot-ask = { ji }से संपर्क का कोई ज़रिया नहीं है, इसलिए { un }का हाल नहीं पूछा जा सकता।
status-last = { ve } आख़िरी बार { $at } दिख{ en }।
status-last-room = { ve } आख़िरी बार { $at } { $place } दिख{ en }।
status-learning = पोर्चलाइट अभी { un }की दिनचर्या सीख रही है।
sleep-unknown = सेंसरों से इतना पता नहीं चला कि कल रात के बारे में कुछ कहा जा सके।
sleep-settled = { named } { $at } लेट{ en }।
sleep-got-up = { ve } लगभग { $span } बाद, { $at } उठ{ en }।
sleep-not-up = { ve } अभी तक उठ{ e } नहीं दिख{ en }।
sleep-up-unknown = जिन सेंसरों से { un }का उठना दिखता है, उन पर अभी भरोसा नहीं किया जा सकता, इसलिए पता नहीं कि { ve } उठ{ e } हैं या नहीं।
sleep-trips = रात में { ve } { $count ->
    [0] एक बार भी नहीं
   *[other] { $count } बार
} उठ{ en }।
sleep-in-bed = मैट के हिसाब से { ve } लगभग { $span } बिस्तर पर रह{ en }।
sleep-usual = आम तौर पर { ve } लगभग { $at } उठत{ e } हैं।
rhythm-none = सेंसरों में ऐसा कोई समय नहीं दिखता जो ज़्यादातर दिन एक-सा हो।
sensor-some = एक सेंसर
sensor-named = { $sensor } नाम का सेंसर
sensor-trouble = { $sensor } { $trouble }।
sensor-troubled = { $count } सेंसर पर ध्यान देना है।
sensor-none = अभी कोई सेंसर नहीं है।
sensor-all-working = सभी { $total } सेंसर काम कर रहे हैं।
sensor-working = { $total } में से { $working } सेंसर काम कर रहे हैं।
sensor-unplaced = { $count } का कमरा अभी तय नहीं है, और तब तक उनकी गिनती नहीं होगी।
sensor-undecided = { $count } उपकरण तब तक नहीं गिने जाएँगे जब तक कोई न बताए कि वे क्या हैं।
sensor-not-understood = { $count } उपकरण दिखते हैं, पर समझ में नहीं आते।
test-running = इसे अभी दबाइए या चलाइए। { $until } तक इससे अलर्ट नहीं जाएगा। उसके बाद भी बजता अलार्म असली माना जाएगा।
test-cue = कुछ सेकंड में यह चमकेगा या बजेगा। न हो तो देखिए कि दीवार का स्विच चालू है।
kind-motion = हलचल का सेंसर
kind-contact = दरवाज़े का सेंसर
kind-doorbell = दरवाज़े की घंटी
kind-hub = हब
kind-unknown = सेंसर
kind-not_understood = समझ में नहीं आया
kind-bed_mat = बिस्तर का मैट
kind-chair_mat = कुर्सी का मैट
kind-radar = रडार
kind-appliance = सिर्फ़ हाथ से चलने वाला, जैसे केतली
kind-plug = प्लग जो अपने आप भी चल सकता है
kind-unassigned = अभी बताया नहीं
kind-button = साधारण बटन
kind-help_button = मदद वाला बटन
kind-with-help-key = इसमें मदद बुलाने का बटन है
kind-alarm = अलार्म
kind-alarm-for = { $hazards } का अलार्म
kind-fall = गिरने का सेंसर
kind-thermometer = थर्मामीटर
kind-tracker = किसी का फ़ोन या चाबी का छल्ला
kind-her_tracker = फ़ोन या छल्ला जो { ve } हमेशा साथ ले जात{ e } हैं
kind-battery = बैटरी
kind-lamp = लैंप
kind-chime = घंटी
alarm-smoke = धुएँ
alarm-gas = गैस
alarm-carbon_monoxide = कार्बन मोनोऑक्साइड
alarm-flood = पानी
alarm-freeze = पाले
alarm-temperature = गर्मी या ठंड
alarm-button = मदद
alarm-fall = गिरने
needs-button = दबाने से कुछ नहीं होगा, जब तक आप न बताएँ कि यह { un }का मदद वाला बटन है।
needs-plug = यह तभी गिना जाएगा जब आप बताएँ कि यह हाथ से चलता है। फ़्रिज या टाइमर से गिरना छिप सकता है।
needs-tracker = यह तभी गिना जाएगा जब आप बताएँ कि { ve } इसे हमेशा साथ ले जात{ e } हैं।
needs-kind = यह सिर्फ़ चालू या बंद बताता है। बताइए कि यह क्या है, तब गिना जाएगा।
needs-room = कमरा तय होने तक यह नहीं गिना जाएगा।
needs-pet-proof = पालतू जानवर से भी यह चल सकता है, इसलिए इस पर तभी भरोसा होगा जब आप बताएँ कि ऐसा नहीं हो सकता।
cover-nothing = किसी कमरे में चालू सेंसर न होने से Porchlight कुछ नहीं देख सकता। मदद की पुकार फिर भी पहुँचती है।
cover-motion = Porchlight असामान्य रूप से लंबी स्थिरता पहचान सकता है, अक्सर कुछ घंटों में।
cover-motion-learned = Porchlight असामान्य रूप से लंबी स्थिरता पहचान सकता है। इस घर में पूछने से पहले वह औसतन लगभग { $span } रुकता है।
cover-doors = केवल दरवाज़ों के सहारे परेशानी पहचानने में आधा दिन या अधिक लग सकता है।
cover-pets = पालतू जानवर से भी हलचल दिखती है, इसलिए दिन में परेशानी पहचानने में आधा दिन या अधिक लग सकता है।
cover-suspects = पालतू जानवर की वजह से { $count } सेंसर पर भरोसा नहीं है। ऐसे हर कमरे से घंटों की देर हो सकती है। जिन तक वह नहीं पहुँचता उन्हें चिह्नित कीजिए, सबसे पहले बाथरूम।
cover-bed = रात में बिस्तर से उठकर न लौटने पर यह 45 मिनट में पूछ लेता है, बशर्ते यह { un }की आदत न हो।
cover-bed-unused = बिस्तर के मैट ने हाल में कुछ नहीं दिखाया, या उस पर कुछ रखा लगता है, इसलिए उस पर भरोसा नहीं है।
cover-no-bed = बिस्तर का मैट न होने से रात में गिरना सुबह तक नींद जैसा लग सकता है।
cover-chair = दिन में कुर्सी से दूर स्थिरता पर एक-दो घंटे में पूछा जाता है, अगर { un }की दिनचर्या से यह ठीक बैठे।
cover-radar = बाथरूम में देर तक रुकने पर 45 मिनट से दो घंटे में पूछा जाता है।
cover-no-front-door = मुख्य दरवाज़े पर सेंसर न होने से बाहर जाना स्थिरता जैसा लगता है, और रात में निकलना दिखता नहीं।
cover-no-bedroom = सोने के कमरे में सेंसर न होने से नींद का केवल अंदाज़ा लगता है।
cover-no-bathroom = बाथरूम में सेंसर न होने से रात में वहाँ देर तक रुकना दिखता नहीं।
cover-cannot = यहाँ कोई चीज़ इन्हें नहीं पहचान सकती: { $things }।
cover-never = यह लोगों में फ़र्क नहीं कर सकता, और अलार्म या आपात सेवाओं की जगह नहीं लेता।
notices-button = मदद वाला बटन दबते ही अपनों को अलर्ट जाता है।
notices-fall = गिरने के सेंसर के सामने गिरने पर तुरंत पूछा जाता है, और जवाब के लिए दो मिनट मिलते हैं।
notices-smoke = धुएँ पर तुरंत पूछा जाता है। दो मिनट जवाब न मिलने पर, या पाँच मिनट बजते रहने पर, अपनों को अलर्ट जाता है।
notices-gas = गैस पर अपनों को तुरंत अलर्ट जाता है।
notices-carbon_monoxide = कार्बन मोनोऑक्साइड पर अपनों को तुरंत अलर्ट जाता है।
notices-flood = पानी की ख़बर { un }को और परिवार को तुरंत जाती है।
notices-climate = ठंडे या गरम कमरे का पता एक घंटे में चलता है।
misses-button = मदद का बटन
misses-fall = उसी पल गिरना
misses-smoke = धुआँ
misses-gas = गैस
misses-carbon_monoxide = कार्बन मोनोऑक्साइड
misses-flood = पानी
misses-climate = ठंडा या गरम घर
next-pet-proof = ऐसे हलचल के सेंसर जो पालतू जानवर से न चलें: बाथरूम, रसोई और बैठक में। ऊँचे लगे हों तो मौजूदा सेंसर भी चलेंगे।
next-motion = उस कमरे में हलचल का सेंसर जहाँ { un }का दिन बीतता है। उसके बिना स्थिरता पहचानने में आधा दिन लगता है।
next-button = पहनने वाला मदद का बटन। { ve } उसे दबा सकें तो घंटों का काम सेकंडों में होता है।
next-bed = बिस्तर का मैट। उससे रात में गिरने पर सुबह नहीं, एक घंटे के भीतर पूछा जाता है।
next-smoke = धुएँ का अलार्म जो Porchlight को ख़बर दे, ताकि आग का पता किसी और को भी चले।
next-door = मुख्य दरवाज़े पर सेंसर, ताकि बाहर जाना स्थिरता न समझा जाए।
next-chair = { un }की कुर्सी पर मैट, ताकि कहीं और स्थिरता पर जल्दी पूछा जा सके।
next-radar = बाथरूम में रडार, ताकि दिन में भी वहाँ देर तक रुकना दिखे।
next-carbon-monoxide = कार्बन मोनोऑक्साइड का अलार्म जो Porchlight को ख़बर दे, अगर घर में कोई ईंधन जलता है।
hazard-tamper = बता रहा है कि उसे खोला या हिलाया गया है। कृपया उसे दिखवा लें।
hazard-flood = पानी होने की सूचना दे रहा है। कृपया अभी देखें।
hazard-freeze = जमा देने वाली ठंड की सूचना दे रहा है। कृपया हीटिंग देखें।
hazard-temperature = बहुत ज़्यादा गर्मी या ठंड की सूचना दे रहा है।
hazard-carbon_monoxide = कार्बन मोनोऑक्साइड की सूचना दे रहा है।
hazard-smoke = धुएँ की सूचना दे रहा है।
hazard-gas = गैस की सूचना दे रहा है।
hazard-fault = ख़राबी बता रहा है, और शायद न बजे। कृपया उसे दिखवा लें।
hazard-subscription = अब सूचना नहीं भेज सकता, क्योंकि उसका प्लान खत्म हो गया है।
trouble-offline = बंद है, शायद बैटरी ख़त्म हो गई है
trouble-silent = चुप हो गया है, शायद बैटरी ख़त्म हो गई है
trouble-stuck = अटका हुआ लगता है
trouble-faulty = ख़राबी बता रहा है
trouble-low_battery = कम बैटरी पर चल रहा है
sharing-hears = { $names } को यह दिखता है: { $level }। अभी पूछने पर जवाब होगा: "{ $words }"
sharing-others = बाकी लोगों को इससे कम दिखता है। किसी के बारे में नाम लेकर पूछिए।
circle-order = अलर्ट होने पर मैं इस क्रम में संपर्क करती हूँ: { $names }।
settings-now = पोर्चलाइट { $setting } पर है।
settings-trial = { $setting } पर { $days } दिनों में { $questions } बार पूछा जाता, लगभग { $wait } रुककर।
settings-retention = सेंसर के संकेत { $days } दिन रखे जाते हैं।
settings-kept = सेंसर के संकेत { $days } दिन रखे जाते हैं। हर दिन का सार (दिनचर्या के समय, हर घंटे और कमरे के संकेतों की गिनती, और शांत रहने के समय), पूछे गए सवाल, अलर्ट, सेटिंग और लेखा तब तक रहते हैं जब तक { ve } उन्हें न मिटाएँ।
sensitivity-relaxed = सहज
sensitivity-balanced = संतुलित
sensitivity-watchful = सतर्क
drill-test = { $member } को { $channel }
drill-failed = नहीं गया:
drill-waiting = अभी नहीं पहुँचा:
drill-unconfirmed = भेजा गया, पर पहुँचने का पता नहीं:
drill-delivered = पहुँचा, पर पुष्टि नहीं हुई:
drill-confirmed = पुष्टि हुई:
drill-unreachable = { $names } से संपर्क का कोई ज़रिया नहीं है।
drill-none = अभी तक कोई जाँच नहीं हुई।

## The audit log

audit-at = { $at } { $what }{ $count ->
    [1] ।
   *[other] , कुल { $count } बार।
}
audit-empty = लॉग में कोई और नहीं है।
audit-more = सुनना चाहें तो और भी है।
audit-saw = { $by } ने { $subject } की जानकारी देखी
audit-followed = { $by } ने { $page } खुला रखा
audit-password = { $by } ने नया पासवर्ड चुना
audit-none-lately = सबसे नई प्रविष्टियों में कोई और नहीं है।
followed-today = आज का पन्ना
followed-alerts = अलर्ट का पन्ना
followed-rhythm = दिनचर्या का पन्ना
followed-drill = अभ्यास का पन्ना
audit-sent = { $own ->
    [1] आपको
   *[0] { $by } को
} { $channel } { $what } भेजा गया
audit-changed = { $by } ने { $setting } में बदलाव किया
audit-member = { $by } ने { $member } की सेटिंग बदली
audit-channels = { $by } ने { $member } से संपर्क का ज़रिया बदला
audit-quiet-hours = { $by } ने { $member } का शांत समय बदला
audit-added = { $by } ने { $member } को जोड़ा, जिन्हें यह दिखता है: { $level }
audit-removed = { $by } ने { $member } को हटाया
audit-invited = { $by } ने { $member } के लिए न्योता बनाया
audit-new-sign-in = { $by } ने { $member } का साइन-इन बदलने का कोड बनाया
audit-sign-in-replaced = { $by } का साइन-इन बदला गया
audit-token = { $by } ने { $member } के लिए प्रवेश की चाबी बनाई
audit-shared = { $by } ने { $member } को यह देखने दिया: { $level }{ $medicines ->
    [1] , और दवाइयाँ
   *[0] {""}
}
audit-paused = { $by } ने देखरेख { $until } तक रोकी
audit-open-ended = { $by } ने देखरेख अगली सूचना तक रोकी
audit-guests = { $by } ने { $until } तक मेहमान दर्ज किए
audit-guests-gone = { $by } ने दर्ज किया कि मेहमान चले गए
audit-moved = { $by } ने घर बदलना दर्ज किया
audit-manager = { $by } ने { $member } को घर का प्रबंध सौंपा
audit-manager-ended = { $by } ने { $member } से घर का प्रबंध वापस लिया
audit-card-shared = { $by } ने आपातकालीन कार्ड { $member } के साथ साझा किया
audit-card-unshared = { $by } ने { $member } के साथ आपातकालीन कार्ड साझा करना बंद किया
audit-what-happened = { $by } ने बताया कि अलर्ट में क्या हुआ
audit-hello = { $by } ने रसोई की स्क्रीन पर संदेश भेजा
audit-board = { $by } ने अपने घरों का बोर्ड खोला, जिस पर यहाँ का हाल दिखता है। यह प्रविष्टि { $until } तक हर बार देखने के लिए है
audit-rota = { $by } ने { $member } के बाहर रहने या बारी का समय बदला
audit-joined = { $by } शामिल हुए
audit-resumed = { $by } ने देखरेख फिर शुरू की
audit-answered = { $by } ने पोर्चलाइट को जवाब दिया
audit-raised = { $by } ने अलर्ट भेजा
audit-acknowledged = { $by } ने अलर्ट का ज़िम्मा लिया
audit-reached = { $by } ने { un }से बात करके अलर्ट बंद किया
audit-drill = { $by } ने जाँच शुरू की
audit-tested = { $by } ने एक सेंसर जाँचा
audit-chats-allowed = { $by } ने Telegram पर संदेशों की अनुमति दी
audit-chats-refused = { $by } ने Telegram पर संदेशों के लिए मना किया
audit-put-through = { $by } की कॉल { un }के फ़ोन से जोड़ी गई
audit-listening-allowed = { $by } ने रसोई की स्क्रीन को सुनने की अनुमति दी, जिससे आवाज़ ब्राउज़र बनाने वाली कंपनी तक जा सकती है
audit-listening-stopped = { $by } ने रसोई की स्क्रीन का सुनना बंद किया
audit-talk-listening = { $by } ने बातचीत वाले पेज को सुनने की अनुमति दी, जिससे आवाज़ ब्राउज़र बनाने वाली कंपनी तक जा सकती है
audit-stepped-out = { $by } ने बाहर जाने और { $at } तक लौटने की बात बताई
audit-erasure = { $by } ने सब मिटाने को कहा
audit-erasure-cancelled = { $by } ने मिटाना रद्द किया
subject-status = { un }के हाल
subject-sleep = { un }की रात
subject-rhythm = { un }की दिनचर्या
subject-alerts = अलर्ट
subject-sensors = सेंसरों
subject-circle = { un }के लोगों
subject-settings = सेटिंग
subject-sharing = साझा की गई बातों
subject-audit_log = इस लेखे
subject-everything = हर चीज़
setting-home = घर की सेटिंग
setting-sensors = सेंसरों
setting-history = रिकॉर्डिंग से मिली दिनचर्या
setting-ladder = संपर्क के क्रम
sending-check_in = हाल पूछने का संदेश
sending-alert = अलर्ट
sending-follow_up = अलर्ट का समाचार
sending-notice = सूचना का संदेश
sending-reminder = याद दिलाने का संदेश
sending-reply = जवाब

## What was done

done-saved = सहेज लिया।
done-help-button = अब से इसे दबाना मदद की पुकार होगी। पक्का करने के लिए इसे जाँच लीजिए।
done-temperatures = { $cold } से कम या { $hot } से ज़्यादा पर पहले { un }को और फिर परिवार को बताया जाता है। { $very_cold } से कम या { $very_hot } से ज़्यादा पर किसी भी समय पूछा जाता है।
done-acknowledged = धन्यवाद। बाक़ी लोगों को बताया जा रहा है कि आपने ज़िम्मा लिया है। { $name } जी से बात हो जाए तो बताइए, नहीं तो 20 मिनट में अलर्ट फिर जाएगा।
done-reached = धन्यवाद। { $name } जी का अलर्ट बंद हुआ, और जिन्हें अलर्ट गया था उन्हें बताया जा रहा है।
done-level = अब से { $names } को यह दिखेगा: { $level }।
done-medicines = { $names } को { un }की दवाइयाँ { $shared ->
    [1] दिखेंगी
   *[0] नहीं दिखेंगी
}।
done-quiet-hours = शांत समय { $start } से { $end } तक है। आम सवाल उसके बाद पूछे जाएँगे। देर तक हलचल न हो या रात में दरवाज़ा खुले, तो तब भी पूछा जाएगा।
done-quiet-hours-member = शांत समय { $start } से { $end } तक है। तब सूचनाएँ बिना आवाज़ आएँगी, और बहुत ज़रूरी न हो तो पहले दूसरों को अलर्ट जाएगा।
done-no-quiet-hours = अब कोई शांत समय नहीं है।
done-paused = देखरेख { $until } तक रुकी है। मदद की पुकार फिर भी जाएगी।
done-help-works = मदद की पुकार फिर भी जाएगी।
done-outcome = धन्यवाद। { $name } जी का अलर्ट बंद है, और जिन्हें अलर्ट गया था उन्हें बताया जा रहा है कि क्या हुआ।
done-channels-kept = धन्यवाद। यह अभी जैसा है वैसा रहेगा।
done-channels-refused = बदलाव वापस हुआ। आप तक पहले की तरह पहुँचा जाएगा।
done-hello = संदेश { $at } { ji }की रसोई की स्क्रीन पर जा रहा है।
done-hello-later = यह सोने का समय हो सकता है, इसलिए संदेश { $at } रसोई की स्क्रीन पर आएगा।
done-thanked = मैं { $member } तक आपका धन्यवाद पहुँचा दूँगी।
done-not-paused = देखरेख रुकी नहीं थी। वह चल रही है।
done-someone-else = धन्यवाद। { ji }के घर की देखरेख रुकी रहेगी।
done-read-back = इससे { un }के बारे में पोर्चलाइट की सारी जानकारी हमेशा के लिए मिट जाएगी। देखरेख, साझा करना और याद दिलाना तुरंत बंद होंगे, और { un }के लोगों को बताया जाएगा। उसके बाद रद्द करने के लिए 24 घंटे होंगे। क्या सब कुछ मिटा दूँ?
done-erasure = देखरेख, साझा करना और याद दिलाना बंद हो गए हैं। { $at } सब कुछ मिट जाएगा। ऐसा न चाहें तो कहिए: मिटाना रद्द करो।
done-added = { $member } अब शामिल हैं, और उन्हें यह दिखेगा: { $level }। अब बताइए कि उनसे संपर्क कैसे हो।
done-invited = { $member } के लिए न्योता तैयार है। यह { $until } तक, एक बार चलेगा।
done-new-sign-in = { $member } के लिए कोड तैयार है। यह { $until } तक, एक बार चलेगा। इसे इस्तेमाल करते ही मौजूदा साइन-इन बदल जाएगा।
done-channels = मैं { $member } से { $ways } संपर्क करूँगी। पक्का करने के लिए एक जाँच कर लीजिए।
done-chats-allowed = आपके बारे में संदेश अब Telegram से जा सकते हैं, जिसकी कंपनी उन्हें पढ़ सकती है। आप इसे कभी भी रोक सकत{ e } हैं।
done-chats-refused = आपके बारे में कुछ भी Telegram से नहीं जाएगा।
done-chats-ended = मैं अब { $names } से वहाँ संपर्क नहीं करूँगी।
done-chat-link = { $member } से Telegram पर संपर्क के लिए यह लिंक उसी फ़ोन पर खोलकर Start दबाइए। यह { $until } तक, एक बार चलेगा। Telegram किसी को नींद से जगा देगा, इसका भरोसा नहीं है।
done-chat-only = तब तक { $member } से संपर्क का कोई ज़रिया नहीं है।
done-back-by = { $at } तक आप लौटत{ e } न दिखें, तो मैं आपका हाल पूछूँगी। किसी को नहीं बताया जा रहा।
done-call-asked = मैं { $member } से आपको फ़ोन करने को कह रही हूँ।
done-call-asked-later = अभी { $member } के आराम का समय है, इसलिए मैं { $at } फ़ोन करने को कहूँगी।
done-drill = मैं सबको हर ज़रिए से जाँच का संदेश भेज रही हूँ। पाँच मिनट में बताऊँगी कि क्या पहुँचा।
done-imported = { $count } नए दिन सीखे गए।

## Refusals

refuse-resident-only = यह सिर्फ़ { $name } जी कर सकत{ e } हैं।
refuse-family-only = यह सिर्फ़ { $name } जी या उनका परिवार कर सकता है।
refuse-founder-only = चाबी देना या चाबी वाले से संपर्क का ज़रिया बदलना सिर्फ़ { $name } जी या घर को सेट करने वाले के हाथ में है।
refuse-members-only = यह आपके लोगों के लिए है। आप ठीक हों तो बस मुझे बता दीजिए।
refuse-operator-only = यह सिर्फ़ सर्वर संचालक कर सकते हैं।
refuse-level = { $name } जी आपसे सिर्फ़ अपनी कुशलता साझा करत{ e } हैं। आप उनका हाल पूछ सकते हैं।
refuse-sharing-stopped = { $name } जी ने साझा करना बंद कर दिया है।
refuse-read-only = इस कनेक्शन से देखा जा सकता है, कुछ बदला नहीं जा सकता।
refuse-not-signed-in = तुरंत मिटाने के लिए पोर्चलाइट के पेज पर साइन इन कीजिए।
refuse-no-home = आप इस पोर्चलाइट के किसी घर में शामिल नहीं हैं। न्योता माँगिए, या पोर्चलाइट के पेज पर नया घर शुरू कीजिए।
refuse-erasure-waiting = यह नहीं हो पाएगा, क्योंकि देखरेख और याद दिलाना बंद हैं और { un }की जानकारी मिटने वाली है। फिर शुरू करने के लिए कहिए: मिटाना रद्द करो।
refuse-no-alert = { ji }के लिए कोई अलर्ट खुला नहीं है।
refuse-no-erasure = कुछ मिटाया नहीं जा रहा, इसलिए रद्द करने को कुछ नहीं है।
refuse-nobody-came = अभी यह सवाल खुला नहीं है कि { ji }के घर में कौन आया है।
refuse-other-pause = वह पहले की बात थी। उसके बाद देखरेख फिर रोकी गई है, इसलिए कुछ नहीं बदला। कृपया दोबारा देखिए।
refuse-other-homecoming = वह पहले की बात थी। उसके बाद फिर कोई अंदर आया है, इसलिए कुछ नहीं बदला। कृपया दोबारा देखिए।
refuse-erasure-unheard = पहले मुझे बताना होगा कि मिटाने से क्या होगा। जानकारी मिटाने को कहिए, फिर दस मिनट के भीतर हाँ कहिए।
refuse-empty = मुझे कोई शब्द नहीं मिले। कृपया फिर से कहिए।
refuse-too-long = यह बहुत लंबा है। कृपया { $longest } अक्षरों तक रखिए।
refuse-too-many = ये बहुत ज़्यादा हैं। सीमा { $most } है।
refuse-unknown-name = मैं { $given } नाम नहीं जानती। आपका मतलब किससे है?
refuse-which = आपका मतलब किससे है: { $choices }?
refuse-which-level = उन्हें कितना दिखे: सिर्फ़ कुशलता, दिनचर्या, या कमरे भी?
refuse-name-taken = { $given } नाम पहले से है। कृपया दूसरा चुनिए।
refuse-time = समय { $given } समझ में नहीं आया। कृपया 07:30 या 22:00 की तरह बताइए।
refuse-date = दिन { $given } समझ में नहीं आया। कृपया पूरी तारीख़ बताइए।
refuse-past = वह समय बीत चुका है। आपका मतलब कब से है?
refuse-zone = मैं समय क्षेत्र { $given } नहीं जानती। कृपया Asia/Kolkata जैसा नाम बताइए।
refuse-room = मैं { $given } नाम का कमरा नहीं जानती। कमरे ये हैं: bedroom, bathroom, kitchen, living, dining, hall, office, front door, back door, other और outdoors।
refuse-sensor-kind = { $given } जो बताता है, उसके हिसाब से वह यह नहीं हो सकता। सेंसरों की सूची में दिखता है कि वह क्या हो सकता है।
refuse-not-reversible = { $given } चालू या बंद बताने वाला सेंसर नहीं है, इसलिए उसे उलटा नहीं किया जा सकता।
refuse-not-a-lamp = { $given } लैंप या घंटी नहीं है।
refuse-test-in-alarm = अलार्म बज रहा है, इसलिए उसके रुकने तक कुछ जाँचा नहीं जा सकता।
refuse-temperature = हर सीमा 0 से 45 °C, यानी 32 से 113 °F के बीच होनी चाहिए। आपकी सीमाएँ फ़ारेनहाइट में हों तो बताइए।
refuse-temperature-order = सीमाएँ इस क्रम में बढ़नी चाहिए: बहुत ठंडा, ठंडा, गरम, बहुत गरम।
refuse-sensitivity = आपको कौन-सा चाहिए: सहज, संतुलित या सतर्क?
refuse-usual-hours = सोने और उठने के बीच 3 से 16 घंटे होने चाहिए। कृपया दोनों समय देख लीजिए।
refuse-retention = संकेत 7 से 365 दिन तक रखे जा सकते हैं।
refuse-pause-length = देखरेख एक मिनट से 30 दिन तक रोकी जा सकती है, या आख़िरी दिन बताने पर एक साल तक। कितनी देर रोकूँ?
refuse-pause-end = मुझे घंटे बताइए। या बताइए कि यह कब तक रहे, जैसे रविवार।
refuse-pause-later = देखरेख तुरंत रुकती है, बाद के लिए तय नहीं हो सकती। कृपया उसी दिन कहिए।
refuse-pause-twice = कृपया या तो घंटे बताइए या ख़त्म होने का समय, दोनों नहीं।
refuse-guests-length = मेहमान तीन महीने तक के लिए दर्ज हो सकते हैं, और फिर यह बढ़ाया जा सकता है।
refuse-away-length = किसी को एक साल तक के लिए बाहर दर्ज किया जा सकता है।
refuse-duty-weeks = बारी के हफ़्ते का कोई एक दिन बताना होगा, और यह हर 1 से 8 हफ़्ते में आ सकती है।
refuse-resident-rota = यह दायरे के सदस्यों के लिए है। { ji }के बाहर जाने पर देखरेख रोकिए।
refuse-which-manager = आपका मतलब किस सदस्य से है?
refuse-manager-here = प्रबंधक सिर्फ़ आपके अपने साइन-इन से चुना जा सकता है। यह ज़िम्मा वापस कहीं से भी लिया जा सकता है।
refuse-add-more = कुशलता से ज़्यादा, या आपसे ज़्यादा, दिखाने की अनुमति सिर्फ़ { $name } जी की हो सकती है। आप उन्हें सिर्फ़ कुशलता के साथ जोड़ सकते हैं।
refuse-sees-more = { $member } को आपसे ज़्यादा दिखता है, इसलिए उनके संपर्क या साइन-इन को सिर्फ़ वे या { $name } जी बदल सकते हैं।
refuse-her-channels = { $name } जी को इसकी ख़बर मिलनी चाहिए, ताकि इसे वापस लिया जा सके। पहले नया तरीक़ा जोड़िए, और पुराना उनके जवाब के बाद या एक दिन बाद हटाइए।
refuse-card = { $name } जी ने अपना आपातकालीन कार्ड आपके साथ साझा नहीं किया है।
refuse-long-view-off = { $name } जी ने अपने महीनों का ब्योरा निजी रखा है।
refuse-report-days = रिपोर्ट 1 से 3660 दिनों की हो सकती है।
refuse-notes-off = { ji }के घर में साझा नोट बंद हैं, इसलिए कुछ दर्ज नहीं हुआ। आप इसे बिना साझा किए लिख सकते हैं।
refuse-hello-own = यह आपके दायरे के लिए है, ताकि वे आपको संदेश भेज सकें। आप किसी से फ़ोन करने को कह सकते हैं।
refuse-hellos-off = { $name } जी ने अपनी स्क्रीन पर संदेश बंद कर रखे हैं।
refuse-no-screen-for-hello = { $name } जी के पास रसोई की स्क्रीन नहीं है, या वे घर पर नहीं हैं, इसलिए संदेश नहीं गया।
refuse-emergency-number = { $given } मिलाया जा सकने वाला नंबर नहीं है। कृपया 112 जैसा नंबर दीजिए।
refuse-page = लेखे का यह पन्ना मुझे नहीं मिला। लेखा शुरू से माँगिए।
refuse-second-resident = एक घर में एक ही निवासी होता है। ये परिवार से हैं या मददगार?
refuse-remove-resident = निवासी को हटाया नहीं जा सकता। पोर्चलाइट छोड़ने के लिए घर की जानकारी मिटाइए।
refuse-last-manager = तब इस घर में साइन इन करके उसे सँभालने वाला कोई नहीं बचेगा। पहले { $name } जी या परिवार के किसी और को न्योता दीजिए, और उन्हें जुड़ने दीजिए।
refuse-share-with-self = निवासी को हमेशा सब दिखता है। आपका मतलब और किससे है?
refuse-empty-circle = अभी कोई और शामिल नहीं है।
refuse-already-member = आप इस घर में पहले से शामिल हैं।
refuse-joined = { $member } पहले से जुड़े हैं। अगर वे साइन इन नहीं कर पा रहे, तो उनका साइन-इन बदलिए। तब उन्हें और { $name } जी को बताया जाएगा।
refuse-invite = यह न्योता ग़लत है, इस्तेमाल हो चुका है या पुराना है। कृपया नया माँगिए।
refuse-ticket = यह लिंक अब नहीं चलता।
refuse-claim-taken = यह खाता या फ़ोन नंबर पहले से किसी और घर का है।
refuse-phone = { $given } फ़ोन नंबर के रूप में नहीं चलेगा। कृपया देश के कोड के साथ बताइए, जैसे +91।
refuse-channel = यह ज़रिया नहीं चलेगा। { $cause }
refuse-channel-off = यह सर्वर { $given } से भेजने के लिए तैयार नहीं है। संचालक इसे चालू कर सकते हैं।
refuse-chat-consent = Telegram बाहरी सेवा है, इसलिए { ji }की अनुमति चाहिए, जो नहीं मिली है। { ve } निजता के पन्ने पर, या "Telegram की अनुमति दो" कहकर दे सकत{ e } हैं।
refuse-chat-asked = Telegram बाहरी सेवा है, इसलिए { ji }की अनुमति चाहिए। मैं { un }से पूछ रही हूँ। अनुमति मिलने पर इसे फिर जोड़िए।
refuse-chat-link = यह लिंक इस्तेमाल हो चुका है या बहुत पुराना है। कृपया नया माँगिए।
refuse-chat-taken = उस घर में यह चैट पहले से किसी और की है। लिंक उसी के फ़ोन पर खोलिए जिसके लिए वह है।
refuse-done-already = यह पहले ही हो चुका है।
refuse-back-by-length = यह पाँच मिनट से बारह घंटे तक हो सकता है। इससे ज़्यादा के लिए देखरेख रोकिए।
refuse-back-by-unwatched = अभी मैं देखरेख नहीं कर रही, इसलिए आपके लौटने का पता नहीं चलेगा। कुछ नहीं बदला।
refuse-no-way-to-ask = { $given } से फ़ोन करने को कहने का मेरे पास कोई ज़रिया नहीं है।
refuse-share-more-here = यहाँ से मैं सिर्फ़ कम साझा कर सकती हूँ, और इससे कुछ कम नहीं होगा। ज़्यादा साझा करने के लिए फ़ोन या कंप्यूटर पर साइन इन कीजिए।
refuse-speaker-for-member = घर का स्पीकर सिर्फ़ निवासी तक पहुँच सकता है।
refuse-no-channels = अभी किसी से संपर्क नहीं हो सकता। पहले बताइए कि संपर्क कैसे हो।
refuse-no-channel = संपर्क का वह ज़रिया अब नहीं है।
refuse-drill-running = एक जाँच पहले से चल रही है। वह पाँच मिनट में पूरी होगी।
refuse-attempts = बहुत ज़्यादा कोशिशें हो गईं। कृपया 15 मिनट रुकिए।
refuse-password = कृपया 10 से 200 अक्षरों का पासवर्ड चुनिए।
refuse-login-taken = यह नाम पहले से है। इसी से साइन इन कीजिए, या दूसरा चुनिए।
refuse-sign-in = नाम और पासवर्ड मेल नहीं खाते।
refuse-no-login = इस नाम से कोई साइन इन नहीं करता।

## More words

time-full-date = { weekday }, { $day } { month }
time-year = { $day } { month } { $year }
time-date-with-year = { $date } को
word-or = { $first } या { $last }
word-there-are-more = { $count } और हैं।
word-you-object = आप
word-someone = कोई
word-something = एक निजी चीज़
word-withheld = मैंने कुछ छोड़ा है, क्योंकि मैं चिकित्सा सलाह नहीं दे सकती।
repeat-daily = हर दिन
repeat-weekdays = सोमवार से शुक्रवार
repeat-weekly = हर हफ़्ते
repeat-fortnightly = हर दो हफ़्ते में
repeat-monthly = हर महीने
repeat-yearly = हर साल
repeat-days = हर { $count } दिन में
repeat-weeks = { $count ->
    [1] हर हफ़्ते
   *[other] हर { $count } हफ़्ते में
}
repeat-on-off = { $on } दिन लगातार, फिर { $off } दिन बंद
repeat-months = { $count ->
    [1] हर महीने
   *[other] हर { $count } महीने में
} { $day } तारीख़ को
repeat-nth = हर महीने के { $nth ->
    [1] पहले
    [2] दूसरे
    [3] तीसरे
    [4] चौथे
   *[other] आख़िरी
} { weekday } को
repeat-other = और दूसरी तारीख़ों पर भी
role-family = परिवार से
role-helper = मददगार
refuse-when = "{ $given }" समझ में नहीं आया। कृपया ऐसे बताइए: कल शाम 4 बजे।
refuse-what-time = कितने बजे?
refuse-am-or-pm = सुबह { $given } बजे, या शाम { $given } बजे?
refuse-day-or-month = { $given } के दो मतलब हो सकते हैं। कौन-सा महीना?
refuse-wrong-weekday = "{ $given }" में तारीख़ और दिन मेल नहीं खाते। कौन-सा दिन?
refuse-which-week = कौन-सा? जैसे हर महीने के दूसरे मंगलवार को, या हर दो हफ़्ते मंगलवार को।
refuse-which-night = वह आधी रात के बाद है। तब कौन-सा वार होगा?
refuse-which-year = "{ $given }" इस साल बीत चुका है। आपका मतलब किस साल से है?
refuse-how-often = यह किन दिनों में दोहराया जाता है?
refuse-one-series = ये दो अलग सिलसिले हैं। कृपया इन्हें एक-एक करके जोड़िए।
refuse-weekday = मैं { $given } नाम का दिन नहीं जानती। कौन-से दिन?
refuse-no-outside = यह सर्वर यह जानकारी नहीं ला सकता।

## Medicines

medicines-none = अभी कोई दवा दर्ज नहीं है।
medicines-none-now = अभी सूची में कोई दवा नहीं है।
medicine-line = { $medicine }, { $schedule }।
medicine-times = { $days } { $times }
medicine-as-needed = ज़रूरत पड़ने पर
medicine-start = शुरुआत { $day }
medicine-end = आख़िरी दिन { $day }
medicine-next = अगली खुराक { $day }
medicine-counted = { $date } से गिनकर
medicine-gone = { $day } यह बंद हो जाएगा: { $medicines }
medicine-kept = यह पहले जैसा रहेगा: { $medicines }
medicine-none-after = उस आख़िरी दिन के बाद { $medicine } की कोई खुराक नहीं है।
medicine-as-well-or-instead = अभी कुछ दर्ज नहीं हुआ है। यह पहले से है: { $old } यह नया है: { $new } यह उसके साथ है, या उसकी जगह?
medicine-as-well = साथ में
medicine-instead = उसकी जगह
medicine-heard = मैंने यह समझा: { $medicines }
medicine-unsaved = अभी कुछ दर्ज नहीं हुआ है।
medicine-save = क्या इसे दर्ज कर दूँ?
medicine-stopped = { $medicine } सूची से हटा दी गई है।
medicine-no-caregiver = दवाओं की जानकारी किसी ऐसे व्यक्ति से साझा नहीं है जिस तक मैं पहुँच सकूँ, इसलिए खुराक दर्ज न होने पर किसी और को पता नहीं चलेगा।
dose-at = { $at } की { $names }
dose-line = { $at } की { $medicine }: { $note }
dose-reminder = { $name } जी, { $medicines } का समय हो गया है। ले लें तो मुझे बता दीजिए।
how-dose = दर्ज करने के लिए 5, या आधे घंटे बाद याद दिलाने के लिए 6 { press }।
button-log = ले ली
button-snooze = आधे घंटे बाद
dose-missed = { $name } जी की { $doses } दर्ज नहीं हुई है। हो सकता है ले ली हो और बताया न हो, इसलिए पहले उनसे पूछिए।
dose-missed-own = आपकी { $doses } दर्ज नहीं हुई है। अगर ले चुके हों तो बस मुझे बता दीजिए।
dose-stands = { $medicine } के लिए कुछ नहीं बदला। { $entry }
dose-was-missed = { $doses } समय पर दर्ज नहीं हुई।
dose-entry = { $at } दर्ज हुई ({ $by }){ $late ->
    [0] ।
   *[other] , { $late } मिनट देर से।
}
dose-entry-afterwards = बाद में दर्ज हुई ({ $by }), समय { $at }{ $late ->
    [0] ।
   *[other] , { $late } मिनट देर से।
}
dose-taken-at = यह { $at } ली गई।
dose-alert-over = इसका अलर्ट बंद हो गया है।
dose-entry-skipped = { $at } छोड़ी गई दर्ज हुई ({ $by })।
dose-entry-suspended = देखरेख रुकी होने से स्थगित।
dose-entry-unknown = पता नहीं: उस समय का रिकॉर्ड खो गया है। हो सकता है ली जा चुकी हो।
doses-unknown = पता नहीं, हो सकता है ली जा चुकी हो: { $doses }।
week-unknown = रिकॉर्ड खो जाने से पता नहीं: { $count }।
dose-upcoming = अभी बाक़ी है।
dose-due = अभी समय है।
dose-not_logged = दर्ज नहीं हुई।
dose-logged = मैंने { $doses } दर्ज कर ली है।
dose-skipped = मैंने दर्ज कर लिया कि { $doses } छोड़ी गई।
dose-logged-now = मैंने { $at } { $medicine } दर्ज कर ली है।
dose-logged-extra = मैंने { $medicine } की एक अतिरिक्त खुराक दर्ज कर ली है।
dose-extra = { $at } { $name } जी की { $medicine } की एक अतिरिक्त खुराक दर्ज हुई।
dose-extra-undone = { $at } दर्ज हुई { $name } जी की { $medicine } की अतिरिक्त खुराक ग़लती मानकर हटा दी गई है।
dose-whether = मैंने अभी कुछ दर्ज नहीं किया। क्या वह { $doses } थी?
medicine-soon-again = ध्यान दीजिए: पिछली खुराक { $last } दर्ज हुई थी, और अगली अब { $next } ही है।
medicine-alike = ध्यान दीजिए: { $medicine } भी सूची में है, और दोनों की याद दिलाई जाएगी।
dose-telling = मैं { $names } को बता रही हूँ।
dose-ask-pharmacist = इसका क्या असर होगा, यह फ़ार्मासिस्ट या डॉक्टर ही बता सकते हैं।
dose-alert-closed = यह समय से { $late } मिनट बाद है, और इसका अलर्ट बंद हो गया है।
dose-already = { $medicine } पहले से दर्ज है। { $entry } मैंने कुछ नहीं जोड़ा। क्या सचमुच दूसरी खुराक ली गई?
dose-which = कौन-सी खुराक: { $choices }?
dose-snoozed = मैं { $at } फिर { $doses } की याद दिलाऊँगी।
dose-undone = मैंने { $medicine } की { $at } वाली प्रविष्टि हटा दी है।
doses-due = अभी का समय: { $doses }।
doses-not-logged = दर्ज नहीं हुई: { $doses }।
doses-upcoming = दवाएँ: { $doses }।
week-doses = { $due ->
    [0] पिछले सात दिनों में कोई खुराक तय नहीं थी।
   *[other] पिछले सात दिनों में { $due } में से { $logged } खुराकें दर्ज हुईं।
}
week-late = देर से दर्ज: { $count }।
week-skipped = छोड़ी गईं: { $count }।
week-not-logged = दर्ज नहीं हुईं: { $count }।
week-extra = तय समय के अलावा: { $count }।
week-as-needed = ज़रूरत पड़ने पर: { $count }।
week-rhythm = देखे गए { $watched } दिनों में से { $usual } दिन दिनचर्या रोज़ जैसी रही।
week-unwatched = इस हफ़्ते कोई पूरा दिन नहीं देखा जा सका।
week-alerts = अलर्ट: { $count }।
done-doses-go-on = दवाओं की याद दिलाना जारी रहेगा।
done-doses-suspended = दवाओं की याद दिलाना भी रुका है।
refuse-medicines = { $name } जी अपनी दवाओं की जानकारी आपसे साझा नहीं करत{ e } हैं।
refuse-advice = यह चिकित्सा सलाह जैसा लगता है, जो मैं न दे सकती हूँ न दोहरा सकती हूँ। कृपया सिर्फ़ नाम बताइए।
refuse-no-medicine-named = कौन-सी दवा है, और किस समय?
refuse-medicine-twice = { $given } दो बार है। इसे सारे समय के साथ एक बार बताइए, या हर मात्रा को अलग नाम दीजिए।
refuse-dose-times = { $given } किस-किस समय की है? या सिर्फ़ ज़रूरत पड़ने पर?
refuse-dose-days = { $given } हफ़्ते के किन दिनों में लेनी है?
refuse-first-dose = { $given } की अगली खुराक किस तारीख़ को है, जहाँ से मैं गिनूँ?
refuse-directions = मुझे "{ $given }" समझ नहीं आया। क्या आप निर्देश दूसरे शब्दों में फिर बताएँगे? हर दवा अलग पंक्ति में लिखिए, और अनजाना नाम उद्धरण चिह्नों में।
refuse-each-dose = { $given } की कौन-सी मात्रा किन दिनों की है? कृपया हर मात्रा अलग पंक्ति में, नाम, दिन, समय और तारीख़ों के साथ बताइए।
refuse-stage-end = { $given } की मात्रा कब बदलती है? कृपया फिर बताइए कि हर मात्रा कितने दिन चलेगी।
refuse-course = { $given } का आख़िरी दिन पहले दिन से पहले है, या बीत चुका है। कृपया तारीख़ें देखिए।
refuse-two-doses = { $given } की एक ही दिन { $at } पर दो खुराकें हो जाएँगी। उस समय के लिए एक मात्रा बताइए, या दोनों के अलग दिन।
refuse-cycle = { $given } के लिए मैं ये दिन नहीं रख सकती। या तो हफ़्ते के दिन बताइए, या दिनों या महीनों में एक साल तक का अंतराल। लगातार दिन अंतराल से कम होने चाहिए।
refuse-never-due = इन तारीख़ों के बीच { $given } की कोई खुराक नहीं पड़ती। कृपया दिन और तारीख़ें जाँचिए।
refuse-other-regimen = तब से { $given } का समय बदल गया है, इसलिए कुछ नहीं किया गया। कृपया फिर देखिए।
refuse-other-dose = वह खुराक अब सूची में नहीं है, या एक हफ़्ते से पुरानी है, इसलिए कुछ नहीं बदला। कृपया फिर देखिए।
refuse-too-early = { $given } की उस खुराक के लिए अभी बहुत जल्दी है, इसलिए कुछ दर्ज नहीं हुआ। पहले की खुराक उसके अपने दिन में दर्ज हो सकती है।
refuse-taken-at = वह समय अभी आया नहीं है, या एक हफ़्ते से पुराना है। यह कब ली गई?
refuse-no-dose-due = अभी किसी खुराक का समय नहीं है।
refuse-no-dose-at = { $given } पर कोई खुराक तय नहीं है। आपका मतलब किससे है?
refuse-dose-off-schedule = उस समय के आसपास { $given } की कोई खुराक नहीं है। अगर सचमुच ली गई है तो पुष्टि कीजिए, मैं उसे अतिरिक्त खुराक के रूप में दर्ज कर लूँगी।
refuse-snoozed = यह खुराक एक बार टाली जा चुकी है, दोबारा नहीं टल सकती।
refuse-nothing-to-undo = पिछले एक दिन में इसके लिए कुछ दर्ज नहीं हुआ।
refuse-other-entry = उसके बाद { $given } का रिकॉर्ड बदल चुका है, इसलिए कुछ नहीं किया गया। कृपया दोबारा देखिए।

## The day

day-briefing = { $ahead ->
    [0] आज
    [1] कल
   *[other] वह दिन
} { $day } है। { $rest }
day-clear = कुछ तय नहीं है।
day-appointments = डायरी में: { $plans }।
day-reminders = याद रखना है: { $plans }।
day-visitors = आने वाले: { $plans }।
day-no-appointments = आगे कोई अपॉइंटमेंट नहीं है।
day-no-reminders = कोई रिमाइंडर नहीं है।
plan-at = { $when } { $title }
plan-on = { $when } { $title }
plan-added = मैंने जोड़ दिया: { $plan }।
plan-visit-added = आना दर्ज है: { $plan }।
plan-reminder-added = मैं याद दिलाऊँगी: { $plan }।
plan-held = वह शांत समय में है, इसलिए याद { $at } दिलाई जाएगी।
plan-completed = पूरा हुआ: { $plan }।
plan-cancelled = रद्द हुआ: { $plan }।
plan-moved = अब यह है: { $plan }।
plan-reminder = { $name } जी, याद दिला दूँ: { $title }।
plan-no-visitor = { ji }के घर { $at } { $title } को आना था, पर कोई आता नहीं दिखा।
plan-imported = नए अपॉइंटमेंट जुड़े: { $count }।
plan-import-outings = बाहर जाना माना गया, इसलिए घर के शांत रहने पर तुरंत नहीं पूछा जाएगा: { $titles }।
plan-import-visits = किसी का आना माना गया: { $titles }।
plan-import-neither = घर पर माना गया, जिससे देखरेख पर असर नहीं पड़ता: { $titles }।
plan-import-long = देखरेख ज़्यादा से ज़्यादा एक दिन की छूट देती है, इसलिए इनके लिए उसे रोक दीजिए: { $titles }।
plan-import-changed = कैलेंडर के अनुसार बदले गए: { $titles }।
plan-import-overruled = यहाँ बदले या रद्द किए गए थे, पर कैलेंडर ने बाद में इन्हें बदला है, और अब वही लागू है: { $titles }।
plan-import-kept = यहाँ बदली गई प्रविष्टियाँ, जो वैसी ही रहेंगी: { $count }।
plan-import-outdated = जिन प्रविष्टियों का नया रूप यहाँ पहले से है: { $count }।
plan-import-left-out = जो काम में नहीं आ सका वह मैंने छोड़ दिया। { $causes }
plan-subscribed = मैं इसे हर तीन घंटे में फिर ले आऊँगी।
plan-unsubscribed = अब मैं कैलेंडर { $calendar } नहीं लाऊँगी।
plan-calendar-failing = कैलेंडर { $calendar } { $since } से पढ़ा नहीं जा सका, इसलिए अपॉइंटमेंट पुराने हो सकते हैं। { $cause }
plan-lasting = { $start }, अंत { $end }
effect-outing = यह बाहर जाना माना गया है, इसलिए घर के शांत रहने पर तुरंत नहीं पूछा जाएगा।
effect-visit = यह किसी का आना माना गया है, इसलिए कोई न आया तो मैं बताऊँगी।
effect-at_home = यह घर पर माना गया है, और इससे देखरेख पर असर नहीं पड़ता।
plan-which-kind = अभी कुछ नहीं जोड़ा। यह बाहर जाना है, किसी का आना, या घर पर कुछ? इससे देखरेख बदलती है।
option-outing = बाहर जाना
option-visit = किसी का आना
option-at_home = घर पर
plan-only-this = बाक़ी तारीख़ें वैसी ही रहेंगी।
plan-exceptions-lost = जो बाद की तारीख़ें अलग से बदली या रद्द की गई थीं, वे अब नए दिनों के अनुसार हैं।
refuse-which-date = "{ $given }" आने वाला भी हो सकता है, और अभी की तारीख़ के पास वाला भी। कौन-सी तारीख़?
refuse-other-plan = वह उस दिन की सूची में नहीं है, या अब नहीं है, इसलिए कुछ नहीं बदला। कृपया फिर देखिए।
refuse-kind = अपॉइंटमेंट को रिमाइंडर नहीं बनाया जा सकता। यह बाहर जाना है, किसी का आना, या घर पर?
refuse-no-subscription = कोई कैलेंडर नहीं लाया जा रहा।
plan-feed-on = कैलेंडर फ़ीड तैयार है। जिसके पास इसका पता होगा वह अपॉइंटमेंट पढ़ सकेगा, और पुराना पता अब नहीं चलेगा।
plan-import-dropped = कैलेंडर में न रहने के कारण हटाए गए: { $titles }।
plan-feed-off = कैलेंडर फ़ीड बंद है।
journal-written = यह डायरी में लिख लिया है।
journal-empty = डायरी में अभी कुछ नहीं है।
journal-line = { $at }, { $person }: { $kind }।
journal-visit = मुलाक़ात
journal-call = फ़ोन
journal-note = टिप्पणी
visits-written = डायरी के अनुसार { $day } { $names } आए।
visits-none-written = डायरी में { $day } किसी का आना दर्ज नहीं है।
visits-doorbell = घंटी बजी: { $times }।
visits-door = सेंसर ने बाहर का दरवाज़ा खुलते देखा: { $times }।
visits-cannot-tell-who = सेंसर यह नहीं बता सकते कि वह कौन था।
visits-doors-shut = सेंसर ने बाहर का कोई दरवाज़ा खुलते नहीं देखा।
visits-unseen = सेंसर यह नहीं बता सकते कि कोई आया या नहीं।
helper-line = { $member } { $role } हैं{ $key ->
    [1] , और उनके पास चाबी है।
   *[other] ।
}
helper-phone = नंबर { $phone } है।
helper-how = अभी उनसे संपर्क कराने के लिए कहिए: मदद बुलाओ।
refuse-length = यह 5 मिनट से 16 घंटे तक हो सकता है। कितनी देर का है?
refuse-journal = क्या लिखूँ, या कौन था?
refuse-calendar = मैं यह कैलेंडर नहीं पढ़ सकती। { $cause }
refuse-no-calendar = कृपया कैलेंडर की फ़ाइल या उसका पता दीजिए।

## The pantry and deliveries

stock-none = { $item } (ख़त्म)
stock-days = { $item } ({ $count } दिन की बची)
stock-some = { $item } ({ $amount })
stock-some-expired = { $item } ({ $amount }, और { $expired } की तारीख़ निकल चुकी)
stock-all-expired = { $item } ({ $amount }, तारीख़ निकल चुकी)
pantry-added-expiry = जो अभी जोड़ा, उसका { $expiry }।
pantry-uncounted = इस इकाई में मैं इसकी गिनती नहीं रख सकती। उसके लिए इसे गोलियों जैसी इकाई में बताइए।
list-booked = { $item } (मँगाया जा चुका)
stock-expires = आख़िरी दिन { $day }
stock-expired = आख़िरी दिन { $day } था
pantry-holds = घर में है: { $items }।
pantry-empty = भंडार में अभी कुछ दर्ज नहीं है।
pantry-low = कम हो रहा है: { $items }।
pantry-nothing-low = जिन चीज़ों की गिनती मेरे पास है, उनमें कुछ कम नहीं है।
pantry-expiry = { $item }: { $expiry }।
pantry-nothing-expiring = अगले { $count } दिनों में कुछ ख़राब नहीं होगा।
pantry-added = जोड़ दिया। अब घर में: { $item }।
pantry-left = लिख लिया। अब घर में: { $item }।
pantry-out = { $item } ख़त्म। क्या इसे ख़रीदारी की सूची में डाल दूँ?
pantry-out-listed = लिख लिया: { $item } ख़त्म। यह ख़रीदारी की सूची में है।
pantry-removed = अब मैं { $item } की गिनती नहीं रखूँगी।
pantry-nudge = { $items } कम है। मैं इसे ख़रीदारी की सूची में डाल सकती हूँ, या डिलीवरी का समय देख सकती हूँ।
list-holds = ख़रीदारी की सूची में: { $items }।
list-empty = ख़रीदारी की सूची ख़ाली है।
list-added = मैंने { $item } ख़रीदारी की सूची में डाल दिया है।
list-removed = मैंने { $item } ख़रीदारी की सूची से हटा दिया है।
meal-ready = { $meal } का सारा सामान है।
meal-uses-up = { $meal } का सारा सामान है, और इसमें { $items } काम आ जाएगा।
meal-lacking = { $meal } के लिए { $item } ख़रीदना होगा।
meal-none = अभी मेरे पास कोई सुझाव नहीं है। रसोई की कुछ चीज़ें बताइए।
delivery-window = { $day } { $start } से { $end } तक
delivery-slot = { $window } ({ $by })
delivery-slots = इस हफ़्ते { $count } समय ख़ाली हैं। कौन-सा ठीक रहेगा: { $first }?
delivery-no-slots = अगले सात दिनों में डिलीवरी का कोई समय ख़ाली नहीं है।
delivery-no-offers = अभी किसी ने डिलीवरी का समय नहीं बताया है। परिवार, मददगार या दुकान बता सकते हैं।
delivery-proposal = क्या मैं { $by } से { $window } { $items } लाने को कहूँ? आपके हाँ कहने तक कुछ बुक नहीं होगा।
delivery-booked = बुक हो गया। मैं { $by } से { $window } { $items } लाने को कह रही हूँ।
delivery-booked-shop = मैं { $by } से { $window } { $items } लाने को कह रही हूँ। यह सिर्फ़ अनुरोध है, दुकान ने इसकी पुष्टि नहीं की है।
delivery-expected = { $by } से { $window } { $items } लाने को कहा गया है।
delivery-request = क्या आप { $window } { $name } जी के लिए { $items } ला सकते हैं?
delivery-not-needed = { $name } जी को अब { $window } { $items } नहीं चाहिए।
delivery-cancelled = रद्द हुआ: { $window } { $by } से { $items }।
delivery-off = { $by } अब { $window } { $items } नहीं ला पाएँगे।
delivery-unsent = { $window } { $items } के बारे में मेरा संदेश { $by } तक नहीं पहुँचा। कृपया उनसे ख़ुद बात कीजिए।
delivery-offered = { $by } { $when } सामान ला सकते हैं।
delivery-withdrawn = { $by } का अब डिलीवरी का कोई समय नहीं है। जो बुक है वह रहेगा।
delivery-withdrawn-one = { $by } अब { $when } सामान नहीं ला सकेंगे। जो बुक हो चुका है वह बना रहेगा।
delivery-clash = ध्यान दीजिए: { $by } से { $window } { $items } लाने को कहा गया है, जब शायद घर पर कोई न हो।
delivery-shop-added = हर बुकिंग पर { $by } को नाम, पता और सामान की सूची भेजी जाएगी। अब बताइए कि वह कब डिलीवरी करती है।
weather-outlook = { $place } में { $day }: { $conditions }, { $low } से { $high } डिग्री { $fahrenheit ->
    [1] फ़ारेनहाइट
   *[other] सेल्सियस
}।
weather-safe = डिलीवरी के लिए दिन ठीक लगता है।
weather-caution = डिलीवरी हो सकती है, पर { $why } का ध्यान रखिए।
weather-unsafe = { $why } के कारण यह दिन डिलीवरी के लिए ठीक नहीं है।
weather-clear = साफ़ आसमान
weather-cloud = बादल
weather-fog = कोहरा
weather-rain = बारिश
weather-snow = बर्फ़बारी
weather-storm = आँधी-तूफ़ान
weather-ice = जमने वाली बारिश
weather-frost = ठंड और फिसलन
weather-gale = तेज़ हवा
weather-heat = तेज़ गर्मी
weather-heavy-rain = भारी बारिश
weather-heavy-snow = भारी बर्फ़बारी
weather-no-place = मेरे पास अनुमान नहीं है, क्योंकि घर का शहर पता नहीं। कौन-सा शहर है?
weather-unknown-place = वह जगह नहीं मिली, इसलिए अनुमान नहीं है। पास का कोई शहर बताइए।
weather-out-of-range = उस दिन का अनुमान नहीं है। अनुमान आज और अगले 15 दिनों का होता है।
weather-unavailable = मौसम सेवा से जवाब नहीं मिला, इसलिए अभी अनुमान नहीं है।
refuse-amount = यह मात्रा ठीक नहीं लगती। कितना है?
refuse-unit = मैं { $given } को { $unit } में गिनती हूँ। उस हिसाब से यह कितना है?
refuse-unit-pieces = मैं { $given } को एक-एक करके गिनती हूँ। ये कितने हैं?
refuse-expiry-date = मुझे तारीख़ "{ $given }" समझ नहीं आई। कृपया ऐसे बताइए: 3 मार्च 2028, या मार्च 2028।
refuse-day-or-year = { $given } में दूसरा अंक दिन है या साल? कृपया पूरा साल लिखिए, जैसे 03/2028।
refuse-only-kinds = मेरे पास सिर्फ़ { $given } नाम की कोई चीज़ नहीं है। क्या आपका मतलब है: { $choices }?
refuse-not-listed = { $given } ख़रीदारी की सूची में नहीं है।
refuse-unlisted-already = वह सूची से पहले ही हट चुका है, इसलिए कुछ नहीं बदला।
refuse-other-row = तब से { $given } की गिनती बदल गई है, इसलिए कुछ नहीं किया गया। कृपया फिर देखिए।
refuse-other-offer = वह समय अब उपलब्ध नहीं है, इसलिए कुछ नहीं बदला।
refuse-expiry = आख़िरी दिन आज से दस साल तक का हो सकता है। कब है?
refuse-not-stocked = भंडार में { $given } दर्ज नहीं है। आप इसे वहाँ या ख़रीदारी की सूची में जोड़ सकते हैं।
refuse-unknown-item = मैं { $given } नहीं जानती। पहले इसे ख़रीदारी की सूची में डालिए, फिर कहिए।
refuse-which-item = क्या मँगाना है?
refuse-unknown-slot = उस समय कोई डिलीवरी नहीं होती। मुझसे ख़ाली समय पूछिए।
refuse-slot-past = डिलीवरी का वह समय बीत चुका है। मुझसे ख़ाली समय पूछिए।
refuse-slot-taken = डिलीवरी का वह समय ख़ाली नहीं है। मुझसे ख़ाली समय पूछिए।
refuse-slot-order = डिलीवरी का समय उसी दिन, शुरू होने के बाद ख़त्म होना चाहिए।
refuse-offer-overlap = यह उनके पहले बताए समय से टकराता है। पहले पुराना समय हटाइए।
refuse-no-delivery = ऐसी कोई डिलीवरी बुक नहीं है।
refuse-who-brings = सामान कौन लाएगा?
refuse-shop-channel = दुकान तक ईमेल या वेबहुक से पहुँचा जाता है।
refuse-medicine-delivery = { $name } जी की दवाओं की जानकारी उनसे साझा नहीं है, इसलिए दवा सिर्फ़ वही मँगा सकत{ e } हैं।
subject-medicines = { un }की दवाओं
subject-week = { un }के हफ़्ते
subject-report = { un }के महीनों
subject-card = { un }के आपातकालीन कार्ड
subject-day = { un }के दिन
subject-appointments = अपॉइंटमेंट
subject-reminders = रिमाइंडर
subject-journal = डायरी
subject-visitors = आने वालों
subject-pantry = भंडार
subject-shopping_list = ख़रीदारी की सूची
subject-deliveries = डिलीवरी
setting-medicines = दवाओं
setting-doses = खुराकों के लेखे
setting-appointments = अपॉइंटमेंट
setting-reminders = रिमाइंडर
setting-feed = कैलेंडर फ़ीड
setting-card = आपातकालीन कार्ड
setting-journal = डायरी
setting-pantry = भंडार
setting-shopping_list = ख़रीदारी की सूची
setting-deliveries = डिलीवरी
sent-calendar_feed = एक कैलेंडर ऐप ने फ़ीड से अपॉइंटमेंट पढ़े
sent-weather = मौसम सेवा से एक शहर के बारे में पूछा गया
sent-language_model = एक अनुरोध भाषा मॉडल को भेजा गया
# The kitchen screen
channel-screen = रसोई की स्क्रीन पर
subject-walk_test = चलकर जाँच में कौन-से सेंसर चल रहे थे
done-pairing = टैबलेट पर इस सर्वर का स्क्रीन वाला पन्ना खोलिए और यह कोड लिखिए। यह { $until } तक, एक बार चलेगा।
refuse-pairing = यह कोड ग़लत है, इस्तेमाल हो चुका है या पुराना है। कृपया नया कोड लीजिए।
