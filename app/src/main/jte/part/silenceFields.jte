<label>For <input name="for" value="4h" size="6" required></label>
<label>Reason <input name="reason" maxlength="1000"></label>
<label>Your name <input name="by" maxlength="100" autocomplete="name"></label>
<label class="check"><input type="checkbox" name="discard-evidence" value="true"> Also discard the failures in that time, as for recabling</label>
